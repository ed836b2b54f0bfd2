"""Keeps bests, tallies and standings in step with results. Everything here runs under the lock "results"."""

import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from django.db.models import Count, F, QuerySet
from django.dispatch import receiver

from leitai.site.achievements.models import LEVELS, Best, Standing, Tally
from leitai.site.achievements.pools import NO_WINNERS, worth_by_level
from leitai.site.bulk import add_all
from leitai.site.problems.brief import Brief
from leitai.site.problems.models import Problem
from leitai.site.problems.signals import problem_changed, problem_removing
from leitai.site.submissions.models import RANKED, Submission
from leitai.site.submissions.signals import results_changed

NOTHING = [0] * len(LEVELS)


@receiver(results_changed)
def follow_results(problem: Problem, submission: Submission | None, **_: object) -> None:
    if submission is None:
        rebuild(problem)
    elif submission.listed:
        _update_user(problem, submission.user_id)


@receiver(problem_changed)
def rebuild(problem: Problem, **_: object) -> None:
    problem = Problem.objects.get(pk=problem.pk)  # the caller's copy may be older than the lock
    tally = _take_back(problem)
    bests = list(_bests(problem, problem.submissions.all()))
    add_all(bests)
    Standing.objects.bulk_create((Standing(user_id=best.user_id) for best in bests), ignore_conflicts=True)
    _recount(problem, tally, Counter(best.level for best in bests))
    _pay(problem, NOTHING, tally.worth)


@receiver(problem_removing)
def _take_back(problem: Problem, **_: object) -> Tally:
    tally = _tally_of(problem)
    _pay(problem, tally.worth, NOTHING)
    problem.bests.all().delete()
    return tally


def _update_user(problem: Problem, user_id: int) -> None:
    old = problem.bests.filter(user=user_id).first()
    new = next(_bests(problem, problem.submissions.filter(user=user_id)), None)
    if _facts(old) == _facts(new):
        return
    tally = _tally_of(problem)
    before = tally.worth
    if old:
        old.delete()
    if new:
        new.save()
        Standing.objects.get_or_create(user_id=user_id)
    old_level, new_level = (best.level if best else 0 for best in (old, new))
    if moved := before[new_level] - before[old_level]:
        Standing.objects.filter(user=user_id).update(units=F("units") + moved)
    _recount(problem, tally, Counter(dict(problem.bests.values_list("level").annotate(count=Count("*")))))
    _pay(problem, before, tally.worth)


def _facts(best: Best | None) -> object:
    return best and (best.submission_id, best.score, best.reached)


def _tally_of(problem: Problem) -> Tally:
    return Tally.objects.get_or_create(problem=problem, defaults={"winners": NO_WINNERS, "worth": NOTHING})[0]


def _recount(problem: Problem, tally: Tally, at_level: Counter[int]) -> None:
    tally.entrants = at_level.total()
    tally.winners = [sum(at_level[up] for up in range(level, len(LEVELS))) for level in range(1, len(LEVELS))]
    tally.worth = worth_by_level(problem, tally.winners)
    tally.revision = uuid.uuid4().hex
    tally.save()


def _pay(problem: Problem, before: list[int], after: list[int]) -> None:
    for level, (old, new) in enumerate(zip(before, after, strict=True)):
        if new != old:
            holders = problem.bests.filter(level=level).values("user")
            Standing.objects.filter(user__in=holders).update(units=F("units") + new - old)


def _bests(problem: Problem, submissions: QuerySet[Submission]) -> Iterator[Best]:
    ranked = submissions.filter(RANKED, listed=True).order_by("user", "created_at", "id")
    records = ranked.values_list("user", "id", "created_at", "public_score")
    brief = problem.brief
    for user_id, own in groupby(records, itemgetter(0)):
        yield _best_of(problem, brief, user_id, ((pk, moment, score or 0.0) for _, pk, moment, score in own))


def _best_of(
    problem: Problem, brief: Brief, user_id: int, results: Iterable[tuple[int, datetime, float]]
) -> Best:
    best = Best(user_id=user_id, problem_id=problem.pk, shortfall=float("inf"), level=0, reached=[])
    for pk, uploaded_at, score in results:
        shortfall = -score if problem.higher_is_better else score
        if shortfall < best.shortfall:
            best.submission_id, best.uploaded_at, best.score, best.shortfall = (
                pk,
                uploaded_at,
                score,
                shortfall,
            )
            best.level = LEVELS.index(brief.tier_of(score) or LEVELS[0])
            best.reached += [int(uploaded_at.timestamp())] * (best.level - len(best.reached))
    return best
