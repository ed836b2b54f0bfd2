"""Adds finals to contest.toml, to a contest's pages, and to the way prizes are decided."""

from importlib import import_module

from django.apps import AppConfig


class FinalsConfig(AppConfig):
    name = "leitai.site.finals"

    def ready(self) -> None:
        for module in ("stages", "table", "views", "desk"):
            import_module(f"{self.name}.{module}")
