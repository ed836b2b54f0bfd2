"""The share of rows that have the right label."""

from typing import Any

from numpy.typing import NDArray

from leitai.metrics.arrays import Flags, Floats, weighted_mean


def statistics(answer: NDArray[Any], prediction: NDArray[Any]) -> Flags:
    correct: Flags = answer == prediction
    return correct


def reduce(correct: Flags, weights: Floats) -> float:
    return weighted_mean(correct, weights)
