"""Connects the ledger to results."""

from importlib import import_module

from django.apps import AppConfig


class AchievementsConfig(AppConfig):
    name = "leitai.site.achievements"

    def ready(self) -> None:
        import_module(f"{self.name}.ledger")
