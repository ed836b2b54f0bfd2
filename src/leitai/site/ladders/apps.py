"""Adds ladders to contest.toml, to the boards, to the workers' rounds and to a contest's pages."""

from importlib import import_module

from django.apps import AppConfig

MODULES_THAT_REGISTER = ("membership", "planning", "results", "replays", "standings", "table", "views.frame")


class LaddersConfig(AppConfig):
    name = "leitai.site.ladders"

    def ready(self) -> None:
        for module in MODULES_THAT_REGISTER:
            import_module(f"{self.name}.{module}")
