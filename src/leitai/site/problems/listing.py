"""Lists of problems: searching them, and what each line says to its reader."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.http import QueryDict

from leitai.site.accounts.roles import Viewer
from leitai.site.achievements.models import Best
from leitai.site.problems.brief import COLUMNS, Brief
from leitai.site.problems.models import Problem

MOST_WORDS = 8
SEARCHED = ("title", "title_zh", "slug", "tag_text")


@dataclass(frozen=True, slots=True)
class Line:
    problem: Brief
    entrants: int
    passed: int
    best: float | None  # the reader's own


def briefs(problems: QuerySet[Problem]) -> dict[int, Brief]:
    return {record[0]: Brief(*record) for record in problems.values_list(*COLUMNS)}


def lines_of(viewer: Viewer, problems: QuerySet[Problem]) -> list[Line]:
    records = list(problems.values_list("tally__entrants", "tally__winners", *COLUMNS))
    bests = {}
    if viewer.is_authenticated and records:
        own = Best.objects.filter(user=viewer, problem__in=[record[2] for record in records])
        bests = dict(own.values_list("problem", "score"))
    return [
        Line(Brief(*columns), entrants or 0, winners[0] if winners else 0, bests.get(columns[0]))
        for entrants, winners, *columns in records
    ]


def matching(viewer: Viewer, problems: QuerySet[Problem], query: QueryDict) -> QuerySet[Problem]:
    """The same object, when the query asks for nothing."""
    for word in query.get("q", "").split()[:MOST_WORDS]:
        problems = problems.filter(Q(*((f"{place}__icontains", word) for place in SEARCHED), _connector=Q.OR))
    if tag := query.get("tag"):
        problems = problems.filter(tag_text__contains=f",{tag},")
    if metric := query.get("metric"):
        problems = problems.filter(metric=metric)
    if viewer.is_authenticated and (status := query.get("status")):
        passed = Best.objects.filter(user=viewer, level__gt=0).values("problem")
        tried = viewer.submissions.filter(trial=False).values("problem")
        statuses = {
            "passed": Q(pk__in=passed),
            "tried": Q(pk__in=tried) & ~Q(pk__in=passed),
            "new": ~Q(pk__in=tried),
            "mine": Q(author=viewer),
        }
        problems = problems.filter(statuses.get(status, Q()))
    return problems
