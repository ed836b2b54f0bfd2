"""Lists of submissions: which ones a reader may see, and what each row says."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.problems.access import hidden_problems, may_manage
from leitai.site.problems.brief import Brief
from leitai.site.problems.listing import briefs
from leitai.site.problems.models import Problem
from leitai.site.submissions.models import Status, Submission

FACTS = ("user__username", "user__avatar", "created_at", "trial", "voided", "status", "verdict")


@dataclass(frozen=True, slots=True)
class Row:
    pk: int
    problem: Brief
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


def listable(viewer: Viewer, problem: Problem | None = None) -> QuerySet[Submission]:
    """What the reader may see of other people's submissions. With a `problem`, filter them by it."""
    if is_organiser(viewer) or (problem and may_manage(viewer, problem)):
        return Submission.objects.all()
    if problem:
        return Submission.objects.filter(listed=True)
    return Submission.objects.filter(listed=True).exclude(problem__in=hidden_problems(viewer).values("pk"))


def rows_of(viewer: Viewer, submissions: QuerySet[Submission], only: Brief | None = None) -> list[Row]:
    """In two queries, however many rows. Naming the `only` problem saves one."""
    records = list(
        submissions.values_list("pk", "problem", "user", *FACTS, "released", "public_score", "private_score")
    )
    problems = {only.pk: only} if only else briefs(Problem.objects.filter(pk__in={one[1] for one in records}))
    managed = {pk for pk, problem in problems.items() if may_manage(viewer, problem)}
    own = viewer.pk
    return [
        Row(pk, problems[problem], private if released else public, user == own or problem in managed, *facts)
        for pk, problem, user, *facts, released, public, private in records
    ]
