"""Adds reviews and juries to contest.toml, to a contest's pages, and to the way prizes are decided."""

from importlib import import_module

from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "leitai.site.reviews"

    def ready(self) -> None:
        for module in ("stages", "juries", "table", "views.frame"):
            import_module(f"{self.name}.{module}")
