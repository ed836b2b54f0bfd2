"""Ties submissions to their problem's life."""

from typing import Any

from django.apps import AppConfig

from leitai.site.problems.signals import problem_removing


class SubmissionsConfig(AppConfig):
    name = "leitai.site.submissions"

    def ready(self) -> None:
        problem_removing.connect(_name_uploads)


def _name_uploads(problem: Any, files: list[str], **_: object) -> None:
    files.extend(problem.submissions.values_list("upload", flat=True))
