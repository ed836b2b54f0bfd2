"""The share of rows that match exactly, whether a row is a class index or a one-hot vector."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.metrics.arrays import (
    AnswerError,
    Array,
    Floats,
    Integers,
    PredictionError,
    blocks,
    dot,
    require_finite,
    require_same_shape,
    require_values,
    row_blocks,
    rows_per_block,
)


@dataclass(frozen=True, slots=True)
class Tally:
    """For each sample: how many of its rows are right, how many it has, and the class of the first."""

    correct: Integers
    rows: Integers
    classes: NDArray[Any]

    @property
    def score(self) -> float:
        return float(self.correct.sum() / self.rows.sum())


def is_one_hot_vector(answer: Array) -> bool:
    """Whether the answer is 1-D, with a single 1 among zeros."""
    if len(answer.shape) != 1:
        return False
    marks: list[float] = []
    for block in blocks(answer):
        marks += block[block != 0][:2].tolist()
        if len(marks) > 1:
            return False
    return marks == [1]


def row_width(answer: Array, *, one_hot: bool) -> int:
    """`one_hot` says that a 1-D answer is one row, rather than one class index per row."""
    return answer.shape[-1] if len(answer.shape) > 1 or (one_hot and answer.shape) else 1


def _tally(answer: NDArray[Any], prediction: NDArray[Any], run: int) -> Tally:
    require_finite(answer, AnswerError)
    require_finite(prediction, PredictionError)
    rows, width = answer.shape
    correct = np.ones(rows, np.intp)
    correct[np.flatnonzero(answer != prediction) // width] = 0
    classes = answer[::run].argmax(axis=1) if width > 1 else answer[::run, 0].copy()
    if run == 1:
        return Tally(correct, np.ones(rows, np.intp), classes)
    starts = np.arange(0, rows, run)
    return Tally(np.add.reduceat(correct, starts), np.diff(starts, append=rows), classes)


def statistics(answer: Array, prediction: Array, *, one_hot: bool = False, run: int = 1) -> Tally:
    """A sample is a `run` of consecutive rows. Runs longer than 1 keep the statistics of a huge set small."""
    require_values(answer)
    require_same_shape(answer, prediction)
    width = row_width(answer, one_hot=one_hot)
    rows = run * rows_per_block(width * run)
    pairs = zip(row_blocks(answer, width, rows), row_blocks(prediction, width, rows), strict=True)
    return pool([_tally(true, predicted, run) for true, predicted in pairs])


def missed(answer: Array, *, one_hot: bool = False, run: int = 1) -> Tally:
    perfect = statistics(answer, answer, one_hot=one_hot, run=run)
    return Tally(np.zeros_like(perfect.rows), perfect.rows, perfect.classes)


def pool(tallies: Sequence[Tally]) -> Tally:
    if len(tallies) == 1:
        return tallies[0]
    return Tally(
        np.concatenate([tally.correct for tally in tallies]),
        np.concatenate([tally.rows for tally in tallies]),
        np.concatenate([tally.classes for tally in tallies]),
    )


def reduce(tally: Tally, weights: Floats) -> float:
    rows = dot(tally.rows, weights)
    return dot(tally.correct, weights) / rows if rows else 0.0
