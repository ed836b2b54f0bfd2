"""Rewards: a pool is shared equally by all whose best result reaches its tier or a higher one."""

from dataclasses import dataclass
from itertools import accumulate

from leitai.judge import Tier
from leitai.site.achievements.models import LEVELS, UNITS_PER_POINT, Tally
from leitai.site.problems.models import Problem

NO_WINNERS = [0, 0, 0]


@dataclass(frozen=True)
class Pool:
    letter: str
    tier: Tier
    threshold: float
    points: int
    winners: int

    @property
    def share(self) -> float:
        return self.points / max(self.winners, 1)


def pools(problem: Problem, winners: list[int]) -> list[Pool]:
    """From the lowest tier to the highest."""
    thresholds = (problem.passing, problem.expected, problem.excellent)
    points = (problem.pool_c, problem.pool_b, problem.pool_a)
    return [Pool(*facts) for facts in zip("CBA", LEVELS[1:], thresholds, points, winners, strict=True)]


def pools_of(problem: Problem) -> list[Pool]:
    """From the highest tier down. Tiers need a score from 0 to 100, so other problems have no pools."""
    if not problem.percentage:
        return []
    winners = Tally.objects.filter(problem=problem).values_list("winners", flat=True).first()
    return pools(problem, winners or NO_WINNERS)[::-1]


def worth_by_level(problem: Problem, winners: list[int]) -> list[int]:
    """A draft pays nothing."""
    shares = [pool.points * UNITS_PER_POINT // max(pool.winners, 1) for pool in pools(problem, winners)]
    return [0, *accumulate(share if problem.published else 0 for share in shares)]
