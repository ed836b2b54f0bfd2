"""A problem's leaderboard and the site's ranking, for pages and the API alike."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from leitai.site.achievements.models import LEVELS, UNITS_PER_POINT, Best, Standing
from leitai.site.problems.models import Problem

BOARD_ORDER = ("shortfall", "uploaded_at", "submission_id")


@dataclass(frozen=True, slots=True)
class Place:
    rank: int
    username: str
    avatar: str
    score: float
    uploaded_at: datetime


@dataclass(frozen=True, slots=True)
class Rank:
    rank: int
    username: str
    avatar: str
    points: float
    excellent: int
    expected: int
    passed: int


def board(problem: Problem, start: int, count: int) -> list[Place]:
    # The page's ids come from the index alone, so that a late page costs no more than the first.
    ids = problem.bests.order_by(*BOARD_ORDER).values("pk")[start : start + count]
    bests = Best.objects.filter(pk__in=ids).order_by(*BOARD_ORDER)
    records = bests.values_list("user__username", "user__avatar", "score", "uploaded_at")
    return [Place(rank, *record) for rank, record in enumerate(records, start + 1)]


def place_of(best: Best) -> int:
    earlier = Q(uploaded_at__lt=best.uploaded_at) | Q(
        uploaded_at=best.uploaded_at, submission_id__lt=best.submission_id
    )
    rivals = Best.objects.filter(problem=best.problem_id, shortfall__lte=best.shortfall)
    return rivals.filter(Q(shortfall__lt=best.shortfall) | earlier).count() + 1


def ranked_users() -> int:
    return Standing.objects.filter(units__gt=0).count()


def rank_for(units: int) -> int:
    """Equal totals share a rank."""
    return Standing.objects.filter(units__gt=units).count() + 1


def ranking(start: int, count: int, *, with_tiers: bool = True) -> list[Rank]:
    order = ("-units", "user")
    ids = Standing.objects.filter(units__gt=0).order_by(*order).values("pk")[start : start + count]
    standings = Standing.objects.filter(pk__in=ids).order_by(*order)
    records = list(standings.values_list("user", "user__username", "user__avatar", "units"))
    tiers = Counter[tuple[int, int]]()
    if with_tiers:
        won = Best.objects.filter(user__in=[record[0] for record in records], problem__published=True)
        tiers.update(won.values_list("user", "level"))
    rank_of = {records[0][3]: rank_for(records[0][3])} if records and start else {}
    return [
        Rank(
            rank_of.setdefault(units, position),
            name,
            avatar,
            units / UNITS_PER_POINT,
            *(tiers[user, level] for level in range(len(LEVELS) - 1, 0, -1)),
        )
        for position, (user, name, avatar, units) in enumerate(records, start + 1)
    ]
