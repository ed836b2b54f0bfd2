"""Connects the problem cache's housekeeping."""

from importlib import import_module

from django.apps import AppConfig


class ProblemsConfig(AppConfig):
    name = "leitai.site.problems"

    def ready(self) -> None:
        import_module(f"{self.name}.cache")
