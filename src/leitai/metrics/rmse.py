"""The root of the mean squared error."""

import math
from dataclasses import dataclass

from leitai.metrics.arrays import Floats, blocks, dot

# Four blocks are in use at once.
BLOCK_VALUES = 16_384


@dataclass(frozen=True)
class Pairs:
    """Working an error out again is quicker than storing it and fetching it back."""

    answer: Floats
    prediction: Floats


def statistics(answer: Floats, prediction: Floats) -> Pairs:
    return Pairs(answer, prediction)


def reduce(pairs: Pairs, weights: Floats) -> float:
    squares = total = 0.0
    columns = (blocks(column, BLOCK_VALUES) for column in (pairs.answer, pairs.prediction, weights))
    for true, predicted, counted in zip(*columns, strict=True):
        errors = predicted - true
        errors *= errors
        squares += dot(errors, counted)
        total += float(counted.sum())
    return math.sqrt(squares / total) if total else 0.0
