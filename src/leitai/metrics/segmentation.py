"""Mean intersection over union, over the classes that occur in the answer or the prediction."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.metrics.arrays import (
    AnswerError,
    Array,
    Fault,
    Floats,
    Integers,
    PredictionError,
    blocks,
    is_whole,
    require_finite,
    require_same_shape,
    require_values,
    weighted_mean,
)

MAX_CLASSES = 100_000
MAX_LABEL = 2**62
# Labels from 0 to one less than this are counted in a confusion matrix, which needs no sorting.
MATRIX_CLASSES = 256

Labels = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Overlap:
    """One file's pixel counts, for each class that occurs in it."""

    labels: Labels
    intersection: Labels
    union: Labels
    invented: int  # how many of the classes the answer lacks

    @property
    def score(self) -> float:
        return float(np.mean(self.intersection / self.union))


def _labels(block: NDArray[Any], fault: Fault) -> tuple[Labels, int]:
    """The block as integers, and the side of a confusion matrix that holds them all."""
    require_finite(block, fault)
    if not is_whole(block):
        raise fault("holds fractions, where each pixel needs the number of its class")
    low, high = int(block.min()), int(block.max())
    if max(-low, high) > MAX_LABEL:
        raise fault("holds a number too large to be a class")
    return block.astype(np.int64, copy=False), high + 1 if low >= 0 else MAX_LABEL


def _counts(answer: NDArray[Any], prediction: NDArray[Any]) -> Iterator[dict[int, int]]:
    """Pixels by class in the answer, in the prediction, and where the two agree."""
    true, true_side = _labels(answer, AnswerError)
    predicted, predicted_side = _labels(prediction, PredictionError)
    side = max(true_side, predicted_side)
    if side <= MATRIX_CLASSES:
        cells = true * side
        cells += predicted
        matrix = np.bincount(cells, minlength=side * side).reshape(side, side)
        for counts in (matrix.sum(axis=1), matrix.sum(axis=0), matrix.diagonal()):
            yield {label: count for label, count in enumerate(counts.tolist()) if count}
    else:
        for pixels in (true, predicted, true[true == predicted]):
            labels, counts = np.unique(pixels, return_counts=True)
            yield dict(zip(labels.tolist(), counts.tolist(), strict=True))


def statistics(answer: Array, prediction: Array) -> Overlap:
    require_values(answer)
    require_same_shape(answer, prediction)
    true, predicted, shared = Counter[int](), Counter[int](), Counter[int]()
    for pair in zip(blocks(answer), blocks(prediction), strict=True):
        for total, counts in zip((true, predicted, shared), _counts(*pair), strict=True):
            total.update(counts)
        if max(len(true), len(predicted)) > MAX_CLASSES:
            fault = AnswerError if len(true) > MAX_CLASSES else PredictionError
            raise fault(f"holds more than {MAX_CLASSES:,} classes")
    labels = sorted(true.keys() | predicted.keys())
    intersection = np.array([shared[label] for label in labels])
    union = np.array([true[label] + predicted[label] for label in labels]) - intersection
    return Overlap(np.array(labels), intersection, union, len(labels) - len(true))


def missed(answer: Array) -> Overlap:
    perfect = statistics(answer, answer)
    return Overlap(perfect.labels, np.zeros_like(perfect.union), perfect.union, 0)


def reduce(scores: Floats, weights: Floats) -> float:
    return weighted_mean(scores, weights)


@dataclass(frozen=True)
class Pool:
    """Every file's counts, with one entry for each class of each file."""

    files: Integers
    classes: Integers
    intersection: Labels
    union: Labels


def pool(overlaps: Sequence[Overlap]) -> Pool:
    return Pool(
        np.repeat(np.arange(len(overlaps)), [len(overlap.labels) for overlap in overlaps]),
        np.unique(np.concatenate([overlap.labels for overlap in overlaps]), return_inverse=True)[1],
        np.concatenate([overlap.intersection for overlap in overlaps]),
        np.concatenate([overlap.union for overlap in overlaps]),
    )


def reduce_pooled(pool: Pool, weights: Floats) -> float:
    entries = weights[pool.files]
    intersection = np.bincount(pool.classes, entries * pool.intersection)
    union = np.bincount(pool.classes, entries * pool.union)
    present = union > 0
    return float(np.mean(intersection[present] / union[present])) if present.any() else 0.0
