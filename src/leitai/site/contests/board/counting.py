"""Which result of each team counts on a track. Other apps can add rankings that are not by score."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from math import isclose
from operator import itemgetter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from leitai.judge import Verdict
from leitai.site.contests.models import Counts, Track, View
from leitai.site.contests.models.programme import BY_SCORE
from leitai.site.submissions.judging import REPLICATE_TYPE
from leitai.site.submissions.models import Judgement

IDS_PER_QUERY = 5_000
# Two sums of the same numbers can differ in their last bits, and must still tie.
DIGITS_COMPARED = 12


@dataclass(frozen=True)
class Scale:
    higher_is_better: bool
    percentage: bool  # from 0 to 100, so that having no result is like scoring 0


@dataclass(frozen=True)
class Counted:
    """A team's result on one track."""

    score: float
    submission_id: int
    uploaded_at: datetime
    # The score under each resample, paired across teams. They give the interval and the paired test.
    replicates: NDArray[np.floating] | None = None
    interval: tuple[float, float] | None = None  # for a ranking that has no replicates


class Ranking(Protocol):
    """When its results change, its app calls `ledger.rebuild(phase)` or `ledger.refresh_row(phase, team)`."""

    def scale(self, track: Track) -> Scale: ...

    def results(self, track: Track, view: View, teams: Collection[int] | None) -> dict[int, Counted]:
        """By team id, for the teams named or else for all."""


class Candidate(NamedTuple):
    team_id: int
    judgement_id: int
    public_score: float
    chosen: bool


def rounded(score: float) -> float:
    return float(f"{score:.{DIGITS_COMPARED}g}")


def pick(candidates: Sequence[Candidate], counts: str, higher_is_better: bool) -> Candidate:
    """Of one team's scored entries, earliest first. It never looks at a private score."""
    if counts == Counts.LATEST:
        return candidates[-1]
    if counts == Counts.CHOSEN and (chosen := [one for one in candidates if one.chosen]):
        return chosen[-1]
    best = (max if higher_is_better else min)(one.public_score for one in candidates)
    return next(one for one in candidates if isclose(one.public_score, best, rel_tol=10.0**-DIGITS_COMPARED))


class ByScore:
    """Ranks a team by one of its submissions, as the contest's `counts` says."""

    def scale(self, track: Track) -> Scale:
        return Scale(track.problem.higher_is_better, track.problem.percentage)

    def results(self, track: Track, view: View, teams: Collection[int] | None) -> dict[int, Counted]:
        candidates = self.candidates(track, view, teams)
        picked = (
            pick(list(own), track.phase.contest.counts, track.higher_is_better)
            for _, own in groupby(candidates, itemgetter(0))
        )
        return dict(_counted({one.judgement_id: one.team_id for one in picked}, view))

    def candidates(self, track: Track, view: View, teams: Collection[int] | None) -> Iterable[Candidate]:
        entries = track.entries.filter(submission__voided=False, submission__verdict=Verdict.OK.value)
        if teams is not None:
            entries = entries.filter(team__in=teams)
        if view == View.FROZEN:
            entries = entries.filter(created_at__lt=track.phase.freeze)
        ordered = entries.order_by("team", "created_at", "pk")
        columns = ("team", "submission__judgement", "submission__public_score", "chosen")
        return map(Candidate._make, ordered.values_list(*columns))


def _counted(teams_by_judgement: dict[int, int], view: View) -> Iterator[tuple[int, Counted]]:
    side = "private" if view == View.PRIVATE else "public"
    columns = ("pk", f"{side}_score", "submission", "submission__created_at", f"{side}_replicates")
    ids = list(teams_by_judgement)
    for start in range(0, len(ids), IDS_PER_QUERY):
        judgements = Judgement.objects.filter(pk__in=ids[start : start + IDS_PER_QUERY])
        for pk, score, submission_id, uploaded_at, packed in judgements.values_list(*columns):
            replicates = np.frombuffer(packed, REPLICATE_TYPE) if len(packed) else None
            yield teams_by_judgement[pk], Counted(score, submission_id, uploaded_at, replicates)


# By the name that a problem's `ranking` gives in contest.toml.
rankings: dict[str, Ranking] = {BY_SCORE: ByScore()}
