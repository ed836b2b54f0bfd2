"""Ties contests to results, to the problems' rules and to the examples."""

from importlib import import_module

from django.apps import AppConfig

MODULES_THAT_REGISTER = (
    "problem_rules",
    "discussion",
    "entries",
    "board.ledger",
    "release",
    "examples",
    "views.reading",
)


class ContestsConfig(AppConfig):
    name = "leitai.site.contests"

    def ready(self) -> None:
        for module in MODULES_THAT_REGISTER:
            import_module(f"{self.name}.{module}")
