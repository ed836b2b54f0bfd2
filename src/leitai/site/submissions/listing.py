"""Lists of submissions: which ones a reader may see, and what each row says."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.problems.access import may_manage, visible_problems
from leitai.site.problems.models import BRIEF, Problem
from leitai.site.submissions.models import Status, Submission

FACTS = ("user__username", "user__avatar", "created_at", "trial", "voided", "status", "verdict")


@dataclass(frozen=True, slots=True)
class Row:
    pk: int
    problem: Problem
    shown_score: float | None
    readable: bool
    # The rest are FACTS.
    username: str
    avatar: str
    created_at: datetime
    trial: bool
    voided: bool
    status: str
    verdict: str

    @property
    def unfinished(self) -> bool:
        return self.status in (Status.QUEUED, Status.RUNNING)


def listable(viewer: Viewer) -> QuerySet[Submission]:
    """What the reader may see of other people's submissions."""
    if is_organiser(viewer):
        return Submission.objects.all()
    hidden = Problem.objects.exclude(pk__in=visible_problems(viewer).values("pk"))
    return Submission.objects.filter(listed=True).exclude(problem__in=hidden.values("pk"))


def rows_of(
    viewer: Viewer, submissions: QuerySet[Submission], problems: Mapping[int, Problem] | None = None
) -> list[Row]:
    """In two queries, however many rows. `problems` saves one, where the caller has them all."""
    records = list(
        submissions.values_list("pk", "problem", "user", *FACTS, "released", "public_score", "private_score")
    )
    if problems is None:
        problems = Problem.objects.only(*BRIEF, "author").in_bulk({record[1] for record in records})
    managed = {pk for pk, problem in problems.items() if may_manage(viewer, problem)}
    own = viewer.pk
    return [
        Row(pk, problems[problem], private if released else public, user == own or problem in managed, *facts)
        for pk, problem, user, *facts, released, public, private in records
    ]
