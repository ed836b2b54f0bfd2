"""exp(-RMSE / the answer's standard deviation), over the flattened file."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from leitai.metrics.arrays import (
    AnswerError,
    Array,
    Floats,
    PredictionError,
    blocks,
    dot,
    require_finite,
    require_same_shape,
    require_values,
    weighted_mean,
)


@dataclass(frozen=True, slots=True)
class Spread:
    count: int
    mean: float
    squares: float  # the sum of squared distances from the mean, and exactly 0 for equal values

    @property
    def deviation(self) -> float:
        return math.sqrt(self.squares / self.count)


@dataclass(frozen=True, slots=True)
class Fit:
    spread: Spread
    rmse: float


def _spread(values: Floats) -> Spread:
    # Measured from the first value, so that rounding cannot give a constant answer a spread.
    offsets = values - values[0]
    mean = float(offsets.sum()) / len(values)
    offsets -= mean
    squares = dot(offsets, offsets)
    if not math.isfinite(squares):
        require_finite(values, AnswerError)
        raise AnswerError("holds numbers too large to square")
    return Spread(len(values), float(values[0]) + mean, squares)


def _merged(spreads: Iterable[Spread]) -> Spread:
    count, mean, squares = 0, 0.0, 0.0
    for spread in spreads:
        share, gap = spread.count / (count + spread.count), spread.mean - mean
        squares += spread.squares + count * share * gap * gap
        count, mean = count + spread.count, mean + share * gap
    return Spread(count, mean, squares)


@np.errstate(all="ignore")
def statistics(answer: Array, prediction: Array) -> Fit:
    require_values(answer)
    require_same_shape(answer, prediction)
    spreads, error = [], 0.0
    for block, predicted in zip(blocks(answer), blocks(prediction), strict=True):
        true = block.astype(np.float64, copy=False)
        spreads.append(_spread(true))
        gaps = np.subtract(predicted, true, dtype=np.float64)
        error += dot(gaps, gaps)
        if not math.isfinite(error):
            require_finite(predicted, PredictionError)
    return Fit(_merged(spreads), math.sqrt(error / answer.size))


def missed(answer: Array) -> Fit:
    return Fit(statistics(answer, answer).spread, math.inf)


def whole_deviation(fits: Sequence[Fit]) -> float:
    """The deviation of all values of all answers."""
    return _merged(fit.spread for fit in fits).deviation


def scores(fits: Sequence[Fit]) -> list[float]:
    """Each file's score. Where the whole set is one constant, only an exact prediction scores."""
    whole = whole_deviation(fits)
    return [
        math.exp(-fit.rmse / scale) if (scale := fit.spread.deviation or whole) else float(fit.rmse == 0)
        for fit in fits
    ]


def reduce(scores: Floats, weights: Floats) -> float:
    return weighted_mean(scores, weights)
