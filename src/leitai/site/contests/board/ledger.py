"""Keeps the boards' rows in step with results, in the transaction that changes them."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from django.db.models import QuerySet
from django.dispatch import receiver

from leitai.site.bulk import add_all, prune
from leitai.site.contests.board.counting import Scale, rankings
from leitai.site.contests.board.totals import Sample, Total, p_value, totals_of
from leitai.site.contests.models import Entry, Phase, Replicates, Row, Team, Track, View
from leitai.site.locks import locked
from leitai.site.problems.models import Problem
from leitai.site.problems.signals import problem_changed
from leitai.site.submissions.judging import REPLICATE_TYPE
from leitai.site.submissions.models import Submission
from leitai.site.submissions.signals import results_changed


def views_of(phase: Phase) -> list[View]:
    return [View.PUBLIC, View.PRIVATE, *([View.FROZEN] if phase.freeze else [])]


def rebuild(phase: Phase) -> None:
    """Work out all of a phase's rows anew."""
    with locked("results"):
        phase = Phase.objects.select_related("contest").get(pk=phase.pk)  # the caller's may predate the lock
        tracks = list(phase.tracks.select_related("problem"))
        for track in tracks:
            scale = rankings[track.ranking].scale(track)
            track.higher_is_better, track.percentage = scale.higher_is_better, scale.percentage
            track.save(update_fields=["higher_is_better", "percentage"])
        out = set(phase.contest.teams.exclude(disqualification="").values_list("pk", flat=True))
        Replicates.objects.filter(row__phase=phase).delete()
        prune(phase.rows.all())
        for view in views_of(phase):
            totals = [total for total in _totals(tracks, view, None) if total.team_id not in out]
            rows = [_row(phase, view, total) for total in totals]
            for row, (above, below) in zip(rows[1:], pairwise(totals), strict=True):
                row.p_value = p_value(above.replicates, below.replicates)
            _store(rows, totals, phase.rows.filter(view=view))


def refresh_team(team: Team) -> None:
    for phase in team.contest.phases.all():
        refresh_row(phase, team)


def refresh_row(phase: Phase, team: Team) -> None:
    """Work out one team's rows anew, and test again the pairs of neighbours that this makes."""
    with locked("results"):
        tracks = list(phase.tracks.all())
        for view in views_of(phase):
            totals = [] if team.disqualification else _totals(tracks, view, [team.pk])
            _replace(phase, view, team, totals[0] if totals else None)


def _totals(tracks: Sequence[Track], view: View, teams: Collection[int] | None) -> list[Total]:
    return totals_of(tracks, [rankings[track.ranking].results(track, view, teams) for track in tracks])


def _replace(phase: Phase, view: View, team: Team, total: Total | None) -> None:
    board = Row.objects.filter(phase=phase, view=view)
    old, new = board.filter(team=team).first(), _row(phase, view, total) if total else None
    if _facts(old) == _facts(new):
        return
    if old:
        old.delete()
    if new and total:
        _store([new], [total], board.filter(team=team))
        _test_against_above(board, new.key)
    for moved in filter(None, (old, new)):
        if below := board.filter(key__gt=moved.key).order_by("key").values_list("key", flat=True).first():
            _test_against_above(board, below)


def _test_against_above(board: QuerySet[Row], key: str) -> None:
    pair = board.filter(key__lte=key).order_by("-key").values_list("pk", "replicates__packed")[:2]
    (pk, own), *above = pair
    board.filter(pk=pk).update(p_value=p_value(_unpacked(above[0][1]), _unpacked(own)) if above else None)


def _unpacked(packed: bytes | memoryview | None) -> Sample | None:
    return None if packed is None else np.frombuffer(packed, REPLICATE_TYPE)


def _facts(row: Row | None) -> object:
    return row and (row.key, row.score, row.low, row.high, row.scores, row.submissions)


def _row(phase: Phase, view: View, total: Total) -> Row:
    low, high = total.interval or (None, None)
    return Row(
        phase_id=phase.pk,
        view=view,
        team_id=total.team_id,
        key=total.key,
        score=total.score,
        low=low,
        high=high,
        uploaded_at=total.uploaded_at,
        scores=total.scores,
        submissions=total.submissions,
    )


def _store(rows: list[Row], totals: list[Total], stored: QuerySet[Row]) -> None:
    """`stored` is what finds the rows once they are stored."""
    add_all(rows)
    ids = dict(stored.values_list("team", "pk"))
    samples = ((total.team_id, total.replicates) for total in totals if total.replicates is not None)
    add_all([Replicates(row_id=ids[team], packed=sample.tobytes()) for team, sample in samples])


@receiver(results_changed)
def follow_results(problem: Problem, submission: Submission | None, **_: object) -> None:
    if submission is None:
        for phase in Phase.objects.filter(tracks__problem=problem):
            rebuild(phase)
    elif submission.scope:
        entries = Entry.objects.select_related("team", "track__phase__contest")
        if entry := entries.filter(pk=submission.pk).first():
            refresh_row(entry.track.phase, entry.team)


@receiver(problem_changed)
def follow_scale(problem: Problem, **_: object) -> None:
    for track in Track.objects.filter(problem=problem).select_related("problem", "phase"):
        if rankings[track.ranking].scale(track) != Scale(track.higher_is_better, track.percentage):
            rebuild(track.phase)
