"""The score: distances between histograms, less what chance explains, turned into 0 to 100."""

import math
from dataclasses import dataclass

import numpy as np

from leitai.errors import LeitaiError
from leitai.hoops.likeness.measures import DIMENSIONS, MEASURES, Counts, Measure
from leitai.hoops.likeness.reference import Reference
from leitai.hoops.likeness.tally import OTHERS, PLAYER_NAMES, Tally

# The fewest independent samples: to be scored, to serve as a reference, and to be one player's own.
FEWEST_SAMPLES = 5
FEWEST_FOR_A_REFERENCE = 20
SAMPLES_FOR_A_PLAYER = 50
FEWEST_VALUES = 20  # a handful of shots says little of how someone chooses them
# The share of a value's variance that is due to who is playing, and in which round.
PERSONAL_STYLE = 0.1
# In this much play, a measure without samples shows that the thing is never done, not that time ran out.
FRAMES_THAT_SHOW_EVERYTHING = 20_000
# The distance, beyond chance, at which a measure scores 50.
HALF_DISTANCE = 0.12
STEEPNESS = 3
# Keeps one measure from taking a geometric mean to nothing.
LOWEST_SCORE = 1.0
# These two cannot be had without watching the game, and rest on the most data. The others weigh 1.
WEIGHTS = {"spacing": 2, "reading": 2}


@dataclass(frozen=True)
class Compared:
    measure: Measure
    score: float
    samples: int
    theirs: Counts  # the shares of the subject's values in each bin
    people: Counts


@dataclass(frozen=True)
class Resemblance:
    measures: tuple[Compared, ...]  # only those that the subject can show

    @property
    def dimensions(self) -> dict[str, float]:
        scores = {
            name: [each.score for each in self.measures if each.measure.dimension == name]
            for name in DIMENSIONS
        }
        return {name: _geometric_mean(values) for name, values in scores.items() if values}

    @property
    def score(self) -> float:
        scores = self.dimensions
        return _geometric_mean(list(scores.values()), [WEIGHTS.get(name, 1) for name in scores])


def compare(tally: Tally, reference: Reference) -> Resemblance:
    long_enough = tally.frames >= FRAMES_THAT_SHOW_EVERYTHING
    found = []
    for measure in MEASURES:
        theirs, people = tally.tables[measure.name], reference.table(measure)
        all_theirs, all_people = _Sample(measure, theirs.sum(axis=0)), _Sample(measure, people.sum(axis=0))
        if all_people.moments < FEWEST_FOR_A_REFERENCE:
            continue
        if all_theirs.moments >= FEWEST_SAMPLES and all_theirs.size >= FEWEST_VALUES:
            found.append(_compared(measure, theirs, people))
        elif long_enough:
            found.append(Compared(measure, LOWEST_SCORE, 0, np.zeros(len(measure.labels)), all_people.shares))
    if not found:
        raise LeitaiError("There is too little play to compare. Give at least a few hundred frames.")
    return Resemblance(tuple(found))


class _Sample:
    """One row of a tally's table, or the sum of several."""

    def __init__(self, measure: Measure, row: Counts) -> None:
        self._counts, self._squares = row[:-1], float(row[-1])
        self.size = float(self._counts.sum())
        self.moments = self.size / measure.memory

    @property
    def shares(self) -> Counts:
        return self._counts / self.size

    @property
    def noise(self) -> float:
        """The variance of a share, over p(1 - p): from having few moments, and from having few people."""
        return 1 / self.moments + PERSONAL_STYLE * self._squares / self.size**2


def distance(measure: Measure, first: Counts, second: Counts) -> float:
    """Between two sets of shares, from 0 to 1: Kolmogorov's for a quantity, total variation for a choice."""
    difference = first - second
    return float(np.abs(difference.cumsum()).max() if measure.edges else np.abs(difference).sum() / 2)


def chance_distance(measure: Measure, shares: Counts, noise: float) -> float:
    """About how far apart two samples of `shares` lie on average, given the sum of their `noise`."""
    scale = math.sqrt(2 / math.pi * noise)
    if not measure.edges:
        return scale * float(np.sqrt(shares * (1 - shares)).sum()) / 2
    # The largest of several correlated gaps: between the widest one and all of them in quadrature.
    below = shares.cumsum()[:-1].clip(0, 1)
    variances = below * (1 - below)
    return scale * math.sqrt(math.sqrt(variances.max() * variances.sum()))


def _compared(measure: Measure, theirs: Counts, people: Counts) -> Compared:
    """A player of whom the reference has enough is held to his own figures, and the rest to everybody's."""
    own = np.array([row.any() and 1 / _Sample(measure, row).noise >= SAMPLES_FOR_A_PLAYER for row in people])
    own[PLAYER_NAMES.index(OTHERS)] = False
    groups = [*zip(theirs[own], people[own], strict=True), (theirs[~own].sum(axis=0), people.sum(axis=0))]
    whole = _Sample(measure, theirs.sum(axis=0))
    excess, expected = 0.0, np.zeros(len(measure.labels))
    for rows in groups:
        sample, standard = (_Sample(measure, row) for row in rows)
        if weight := sample.size / whole.size:
            gap = distance(measure, sample.shares, standard.shares)
            chance = chance_distance(measure, standard.shares, sample.noise + standard.noise)
            excess += weight * max(0.0, gap - chance)
            expected += weight * standard.shares
    score = max(LOWEST_SCORE, 100 / (1 + (excess / HALF_DISTANCE) ** STEEPNESS))
    return Compared(measure, score, round(whole.size), whole.shares, expected)


def _geometric_mean(scores: list[float], weights: list[int] | None = None) -> float:
    return min(100.0, math.exp(np.average(np.log(scores), weights=weights)))
