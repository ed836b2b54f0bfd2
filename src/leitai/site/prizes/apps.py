"""Adds prizes to contest.toml and to a contest's pages."""

from importlib import import_module

from django.apps import AppConfig


class PrizesConfig(AppConfig):
    name = "leitai.site.prizes"

    def ready(self) -> None:
        for module in ("awarding", "table", "views"):
            import_module(f"{self.name}.{module}")
