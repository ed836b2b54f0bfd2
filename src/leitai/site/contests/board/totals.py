"""A team's total over a phase's tracks, its interval, and its place in the order."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from leitai.ranking.intervals import interval, paired_p_value
from leitai.site.contests.board.counting import Counted, rounded
from leitai.site.contests.models import Track
from leitai.site.submissions.judging import REPLICATE_TYPE

Sample = NDArray[np.floating]

SIGN_BIT = 1 << 63
ALL_BITS = (1 << 64) - 1
BEGINNING = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Total:
    team_id: int
    key: str
    score: float
    interval: tuple[float, float] | None
    replicates: Sample | None
    uploaded_at: datetime
    scores: list[float | None]
    submissions: list[int | None]


def is_higher_better(tracks: Sequence[Track]) -> bool:
    """Where directions differ, the scores of which lower is better are subtracted."""
    return not tracks or any(track.higher_is_better for track in tracks)


def signed_weight(track: Track, upward: bool) -> float:
    return track.weight if track.higher_is_better == upward else -track.weight


def totals_of(tracks: Sequence[Track], results: Sequence[Mapping[int, Counted]]) -> list[Total]:
    """Best first, from each track's results by team."""
    teams = set[int]().union(*results)
    totals = (_total(team, tracks, [result.get(team) for result in results]) for team in teams)
    return sorted(totals, key=lambda total: total.key)


def _total(team_id: int, tracks: Sequence[Track], results: Sequence[Counted | None]) -> Total:
    upward = is_higher_better(tracks)
    parts = [
        (signed_weight(track, upward), result)
        for track, result in zip(tracks, results, strict=True)
        if result
    ]
    # On any other scale a gap would count as a score, perhaps a perfect one, so such teams come last.
    gaps = sum(
        result is None and not track.missing_is_zero for track, result in zip(tracks, results, strict=True)
    )
    score = sum(weight * result.score for weight, result in parts)
    last = max((result for _, result in parts), key=lambda one: (one.uploaded_at, one.submission_id))
    replicates = _summed(parts)
    return Total(
        team_id=team_id,
        key=_key(gaps, -score if upward else score, last, team_id),
        score=score,
        interval=_interval(score, replicates, parts),
        replicates=replicates,
        uploaded_at=last.uploaded_at,
        scores=[result.score if result else None for result in results],
        submissions=[result.submission_id if result else None for result in results],
    )


def _summed(parts: Sequence[tuple[float, Counted]]) -> Sample | None:
    """Problems are resampled independently, so the sum of their replicates is a replicate of their sum."""
    samples = [weight * result.replicates for weight, result in parts if result.replicates is not None]
    if len(samples) < len(parts) or len(set(map(len, samples))) > 1:
        return None
    summed: Sample = np.sum(samples, axis=0, dtype=REPLICATE_TYPE)
    return summed if np.isfinite(summed).all() else None


def _interval(
    score: float, replicates: Sample | None, parts: Sequence[tuple[float, Counted]]
) -> tuple[float, float] | None:
    weight, first = parts[0]
    if replicates is not None:
        ends = interval(replicates.astype(np.float64))
    elif len(parts) == 1 and first.interval:
        ends = (weight * first.interval[0], weight * first.interval[1])
    else:
        return None
    # Replicates are stored with fewer digits than the score, which must not fall outside for that.
    return min(*ends, score), max(*ends, score)


def _key(gaps: int, shortfall: float, last: Counted, team_id: int) -> str:
    """Text that sorts as the board does, so that one index finds a row's rank and its neighbours."""
    (bits,) = struct.unpack(">Q", struct.pack(">d", rounded(shortfall) + 0.0))
    ordered = bits ^ (ALL_BITS if bits & SIGN_BIT else SIGN_BIT)
    moment = (last.uploaded_at - BEGINNING) // timedelta(microseconds=1)
    return f"{gaps:04x}{ordered:016x}{moment:016x}{last.submission_id:012x}{team_id:012x}"


def p_value(above: Sample | None, below: Sample | None) -> float | None:
    """Of the paired test between neighbours. None, where there is nothing to pair."""
    if above is None or below is None or len(above) != len(below):
        return None
    return paired_p_value(above - below)
