"""Ties submissions to their problem's life."""

from typing import Any

from django.apps import AppConfig

from leitai.site.bulk import prune
from leitai.site.problems.signals import problem_removing


class SubmissionsConfig(AppConfig):
    name = "leitai.site.submissions"

    def ready(self) -> None:
        problem_removing.connect(_clear_out)


def _clear_out(problem: Any, files: list[str], **_: object) -> None:
    from leitai.site.submissions.models import Judgement  # models need Django started

    files.extend(problem.submissions.values_list("upload", flat=True))
    problem.submissions.update(judgement=None)
    prune(Judgement.objects.filter(submission__problem=problem))
    prune(problem.submissions.all())
