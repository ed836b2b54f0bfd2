"""The root of the mean squared error."""

import math
from dataclasses import dataclass

import numpy as np

from leitai.metrics.arrays import Floats

# Few enough to stay in the processor's cache, and for BLAS to start no threads.
BLOCK_VALUES = 10_000
ONES = np.ones(BLOCK_VALUES)


@dataclass(frozen=True)
class Pairs:
    """Working an error out again is quicker than storing it and fetching it back."""

    answer: Floats
    prediction: Floats


def statistics(answer: Floats, prediction: Floats) -> Pairs:
    return Pairs(answer, prediction)


def reduce(pairs: Pairs, weights: Floats) -> float:
    squares = total = 0.0
    for start in range(0, len(weights), BLOCK_VALUES):
        block = slice(start, start + BLOCK_VALUES)
        errors, counted = pairs.prediction[block] - pairs.answer[block], weights[block]
        errors *= errors
        squares += errors.dot(counted)
        total += counted.dot(ONES[: len(counted)])
    return math.sqrt(squares / total) if total else 0.0
