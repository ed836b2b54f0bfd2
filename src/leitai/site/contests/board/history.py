"""How teams' public scores moved over time."""

from collections.abc import Sequence
from datetime import datetime

from leitai.judge import Verdict
from leitai.site.contests.board.counting import Candidate, pick
from leitai.site.contests.board.reading import Board
from leitai.site.contests.board.totals import signed_weight
from leitai.site.contests.models import Counts, Entry, View
from leitai.site.contests.models.programme import BY_SCORE

Point = tuple[datetime, float]


def histories(board: Board, team_ids: Sequence[int]) -> dict[int, list[Point]]:
    """Each team's total whenever it changed. Nothing, where a track is not ranked by score."""
    phase, tracks = board.phase, {track.pk: track for track in board.tracks}
    if any(track.ranking != BY_SCORE for track in board.tracks):
        return {}
    entries = Entry.objects.filter(
        track__in=board.tracks,
        team__in=team_ids,
        submission__voided=False,
        submission__verdict=Verdict.OK.value,
    )
    if board.view == View.FROZEN:
        entries = entries.filter(created_at__lt=phase.freeze)
    counts = Counts.LATEST if phase.contest.counts == Counts.LATEST else Counts.BEST
    standing: dict[int, dict[int, Candidate]] = {team: {} for team in team_ids}
    points: dict[int, list[Point]] = {team: [] for team in team_ids}
    records = entries.order_by("created_at", "pk").values_list(
        "team", "track", "created_at", "submission__public_score"
    )
    for team, track, moment, score in records:
        own, new = standing[team], Candidate(team, 0, score or 0, False)
        own[track] = pick([own.get(track, new), new], counts, tracks[track].higher_is_better)
        if own[track] is new and all(pk in own or one.missing_is_zero for pk, one in tracks.items()):
            total = sum(
                signed_weight(tracks[pk], board.higher_is_better) * one.public_score
                for pk, one in own.items()
            )
            points[team].append((moment, total))
    return {team: moves for team, moves in points.items() if moves}
