"""The best ways to account for a whole instruction, in which no field gets two values that clash."""

from collections.abc import Sequence
from math import exp, log1p
from typing import NamedTuple

import numpy as np

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.fields import Setting, is_nested
from leitai.webnav.planner.proposals import Candidate, Source, spans_of
from leitai.webnav.planner.reading import Reading

_BEAM = 24
_CANDIDATES_PER_CUT = 16
_HOPELESS = 6
"""How many repetition costs behind the best way on a candidate may be."""
# Saying a thing twice is rarer than meaning two fields, such as 个人 for sender and for recipient.
_REPETITION_COST = 3.0


class Assignment(NamedTuple):
    score: float
    settings: frozenset[Setting]
    chosen: tuple[int, ...]
    """The candidates other than fillers, from left to right."""
    strays: bool
    mass: float
    """The logarithm of the summed odds of all the ways to this outcome, of which `chosen` is the best."""


def decode(
    reading: Reading,
    candidates: Sequence[Candidate],
    scores: Floats,
    repetition_cost: float = _REPETITION_COST,
) -> list[Assignment]:
    """Assignments that differ in their outcome, the best first."""
    length = len(reading.sentence)
    beams: list[dict[tuple[frozenset[Setting], bool], Assignment]] = [{} for _ in range(length + 1)]
    beams[0][frozenset(), False] = Assignment(0.0, frozenset(), (), False, 0.0)
    reach = _HOPELESS * repetition_cost
    for start, lags in enumerate(_promising(candidates, scores, length, reach)):
        ahead = _best(beams[start])
        for so_far in ahead:
            slack = reach - (ahead[0].mass - so_far.mass)
            for index, lag in lags.items():
                candidate = candidates[index]
                if (lag < slack or index == start) and not _clashes(reading, candidate, so_far.settings):
                    longer = _extended(so_far, candidate, index, scores.item(index), repetition_cost)
                    beam, outcome = beams[candidate.end], (longer.settings, longer.strays)
                    beam[outcome] = _merged(beam[outcome], longer) if outcome in beam else longer
    return _best(beams[length])


def _merged(first: Assignment, second: Assignment) -> Assignment:
    mass = max(first.mass, second.mass) + log1p(exp(-abs(first.mass - second.mass)))
    return (first if first.score >= second.score else second)._replace(mass=mass)


def _best(beam: dict[tuple[frozenset[Setting], bool], Assignment]) -> list[Assignment]:
    return sorted(beam.values(), key=lambda assignment: -assignment.mass)[:_BEAM]


def _promising(
    candidates: Sequence[Candidate], scores: Floats, length: int, reach: float
) -> list[dict[int, float]]:
    """For each cut, its filler and the best other candidates, with how far each lags, clashes aside."""
    starts, ends = spans_of(candidates)
    rest = np.zeros(length + 1)
    promising = []
    for start in reversed(range(length)):
        indices = np.flatnonzero(starts == start)
        totals = scores[indices] + rest[ends[indices]]
        rest[start] = totals.max()
        best = np.argsort(-totals)[:_CANDIDATES_PER_CUT]
        lags = zip(indices[best].tolist(), (rest[start] - totals[best]).tolist(), strict=True)
        promising.append({start: 0.0} | {index: lag for index, lag in sorted(lags) if lag < reach})
    return promising[::-1]


def _extended(
    so_far: Assignment, candidate: Candidate, index: int, score: float, repetition_cost: float
) -> Assignment:
    if candidate.source is Source.FILLER:
        return Assignment(
            so_far.score + score, so_far.settings, so_far.chosen, so_far.strays, so_far.mass + score
        )
    score -= repetition_cost * len(so_far.settings.intersection(candidate.settings))
    return Assignment(
        so_far.score + score,
        so_far.settings.union(candidate.settings),
        (*so_far.chosen, index),
        so_far.strays or candidate.source is Source.STRAY,
        so_far.mass + score,
    )


def _clashes(reading: Reading, candidate: Candidate, settings: frozenset[Setting]) -> bool:
    for new in candidate.settings:
        for old in settings:
            if old.field != new.field or old == new:
                continue
            if old.control == new.control and old.on != new.on:
                return True
            if not (reading.form.fields[new.field].multiple or is_nested(old, new) or is_nested(new, old)):
                return True
    return False
