"""Has workers clear away sessions that have expired."""

from django.apps import AppConfig
from django.core.management import call_command

from leitai.site.jobs.signals import tidy


class AccountsConfig(AppConfig):
    name = "leitai.site.accounts"

    def ready(self) -> None:
        tidy.connect(_clear_sessions)


def _clear_sessions(**_: object) -> None:
    call_command("clearsessions", skip_checks=True)
