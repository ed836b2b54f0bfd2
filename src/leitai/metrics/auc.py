"""The area under the ROC curve: how often a positive row outscores a negative one, a tie counting half."""

from dataclasses import dataclass

import numpy as np

from leitai.metrics.arrays import Flags, Floats, Integers, dot

CHANCE = 0.5


@dataclass(frozen=True)
class Ranking:
    """The rows of each class by rising score, and where each positive row falls among the negative ones."""

    negatives: Integers
    positives: Integers
    beaten: Integers
    beaten_or_tied: Integers


def statistics(answer: Flags, prediction: Floats) -> Ranking:
    """`answer` is true on the positive rows."""
    negatives, positives = (
        rows[np.argsort(prediction[rows])] for rows in (np.flatnonzero(~answer), np.flatnonzero(answer))
    )
    rivals, scores = prediction[negatives], prediction[positives]
    return Ranking(
        negatives,
        positives,
        np.searchsorted(rivals, scores, "left"),
        np.searchsorted(rivals, scores, "right"),
    )


def reduce(ranking: Ranking, weights: Floats) -> float:
    """Weights that leave out a whole class rank nothing, and score as chance does."""
    below = np.zeros(len(ranking.negatives) + 1)
    np.cumsum(weights.take(ranking.negatives), out=below[1:])
    positives = weights.take(ranking.positives)
    pairs = float(below[-1] * positives.sum())
    wins = dot(positives, below.take(ranking.beaten) + below.take(ranking.beaten_or_tied)) / 2
    return wins / pairs if pairs else CHANCE
