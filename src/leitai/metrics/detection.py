"""Mean average precision, with continuous coordinates and the matching rule of PASCAL VOC."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.metrics.arrays import (
    AnswerError,
    Array,
    Fault,
    Flags,
    Floats,
    Integers,
    PredictionError,
    require_finite,
    require_numbers,
    row_blocks,
    rows_per_block,
    weighted_mean,
)

MAX_BOXES = 1_000_000


@dataclass(frozen=True, slots=True)
class Matches:
    """One file's detections, by class and then by falling confidence. Ties keep the file's order."""

    truths: Integers  # how many true boxes each class has
    classes: NDArray[Any]
    confidence: NDArray[Any]
    hits: Flags


def _boxes(array: Array, width: int, fault: Fault) -> tuple[Integers, NDArray[Any]]:
    """The rows that are not padding, and the class of each."""
    require_numbers(array, fault)
    if len(array.shape) != 3 or array.shape[2] != width:
        raise fault(f"has shape {array.shape}, not (classes, boxes, {width})")
    places, boxes = [np.empty(0, np.intp)], [np.empty((0, width), array.dtype)]
    rows, count = rows_per_block(width), 0
    for index, block in enumerate(row_blocks(array, width, rows)):
        used = np.zeros(len(block), bool)
        used[np.flatnonzero(block != 0) // width] = True
        places.append(np.flatnonzero(used) + index * rows)
        boxes.append(block[used])
        require_finite(boxes[-1], fault)
        if (count := count + len(boxes[-1])) > MAX_BOXES:
            raise fault(f"holds more than {MAX_BOXES:,} boxes")
    return np.concatenate(places) // max(1, array.shape[1]), np.concatenate(boxes)


@np.errstate(all="ignore")
def _iou(first: Floats, second: Floats) -> Floats:
    """Both have x1, y1, x2 and y2 along their first axis. A box with no area overlaps nothing."""
    sides = np.maximum(np.minimum(first[2:], second[2:]) - np.maximum(first[:2], second[:2]), 0)
    shared = sides[0] * sides[1]
    areas = [(box[2] - box[0]) * (box[3] - box[1]) for box in (first, second)]
    overlap: Floats = np.fmax(shared / (areas[0] + areas[1] - shared), 0)
    return overlap


def _best(guesses: Floats, lanes: Integers, truths: Floats, iou: float) -> Integers:
    """For each guess, the slot in its lane that it overlaps most, or -1 where that falls short of `iou`.

    A crowd is halved until it is small, and each half drops the slots that lie outside it.
    """
    if len(lanes) <= rows_per_block(4 * truths.shape[2]):
        overlap = _iou(guesses[..., None], truths.take(lanes, axis=1))
        return np.where(overlap.max(axis=1) >= iou, overlap.argmax(axis=1), -1)
    best, middle = np.full(len(lanes), -1), len(lanes) // 2
    along = guesses[np.ptp(guesses[:2] / 2, axis=1).argmax()]
    for half in np.split(np.argpartition(along, middle), [middle]):
        own = guesses.take(half, axis=1)
        low, high = own[:2].min(axis=1)[:, None, None], own[2:].max(axis=1)[:, None, None]
        if len(near := np.flatnonzero(((truths[:2] < high) & (truths[2:] > low)).all(axis=0).any(axis=0))):
            found = _best(own, lanes[half], truths.take(near, axis=2), iou)
            best[half] = np.where(found < 0, -1, near[found])
    return best


def _hits(
    true_classes: Integers, true_boxes: NDArray[Any], classes: Integers, boxes: NDArray[Any], iou: float
) -> Flags:
    """Each detection claims the true box that it overlaps most. Only the first claim on a box counts."""
    hits = np.zeros(len(classes), bool)
    if not len(true_classes) or not len(classes):
        return hits
    slots = np.arange(len(true_classes)) - np.searchsorted(true_classes, true_classes)
    present, lanes = np.unique(true_classes, return_inverse=True)
    depth = int(slots.max()) + 1
    # One lane of true boxes per class, and a last, empty one for the classes that have none.
    truths = np.zeros((4, len(present) + 1, depth))
    truths[:, lanes, slots] = true_boxes.T
    lane_of = np.full(max(present[-1], classes[-1]) + 1, len(present))
    lane_of[present] = np.arange(len(present))

    guesses = boxes[:, :4].T.astype(np.float64, order="C")
    best = _best(guesses, lane_of[classes], truths, iou)
    claims = np.where(best < 0, -1, lane_of[classes] * depth + best)
    claimed, first = np.unique(claims, return_index=True)
    hits[first[claimed >= 0]] = True
    return hits


def statistics(answer: Array, prediction: Array, *, iou: float = 0.5) -> Matches:
    """The answer has shape (classes, boxes, 4), and the prediction adds a confidence to each box."""
    true_classes, true_boxes = _boxes(answer, 4, AnswerError)
    if prediction.shape[:1] != answer.shape[:1]:
        raise PredictionError(f"has shape {prediction.shape}, not ({answer.shape[0]}, boxes, 5)")
    classes, boxes = _boxes(prediction, 5, PredictionError)
    confidence = boxes[:, 4].astype(np.result_type(boxes.dtype, np.float32))
    order = np.lexsort((-confidence, classes))
    return Matches(
        np.bincount(true_classes),
        classes.astype(np.min_scalar_type(answer.shape[0])),
        confidence[order],
        _hits(true_classes, true_boxes, classes, boxes[order], iou),
    )


def missed(answer: Array) -> Matches:
    true_classes, _ = _boxes(answer, 4, AnswerError)
    return Matches(
        np.bincount(true_classes), np.empty(0, np.uint8), np.empty(0, np.float32), np.empty(0, bool)
    )


def _average_precision(gains: Floats, ranks: NDArray[Any], truths: float, points: int | None) -> float:
    """`gains` is each hit's weight, and `ranks` is the weight of all detections down to that hit."""
    found = np.cumsum(gains)
    precision = np.maximum.accumulate((found / ranks)[::-1])[::-1]
    if points is None:
        return float((precision * gains).sum() / truths)
    reached = np.searchsorted(found / truths, np.linspace(0, 1, points))
    return float(precision[reached[reached < len(found)]].sum() / points)


def score(matches: Matches, *, points: int | None = None) -> float | None:
    """One file's mAP, at all recalls or at so many `points`. A file with no true box has none."""
    if not matches.truths.any():
        return None
    places = np.flatnonzero(matches.hits)
    classes = matches.classes[places]
    ranks = places + 1 - np.searchsorted(matches.classes, classes)
    total = 0.0
    for label in set(classes.tolist()):
        own = ranks[classes == label]
        total += _average_precision(np.ones(len(own)), own, matches.truths[label], points)
    return total / int(np.count_nonzero(matches.truths))


def reduce(scores: Floats, weights: Floats) -> float:
    return weighted_mean(scores, weights)


@dataclass(frozen=True, slots=True)
class Ranking:
    """One class over the whole set."""

    true_files: Integers  # the file of each true box
    files: NDArray[Any]  # the file of each detection, by falling confidence, down to the last hit
    hits: Integers  # the places in `files` that are hits


def pool(files: Sequence[Matches]) -> list[Ranking]:
    """A ranking for each class that has a true box. Ties keep the order of the files."""
    true_classes = np.concatenate([np.repeat(np.arange(len(file.truths)), file.truths) for file in files])
    numbers = np.arange(len(files), dtype=np.min_scalar_type(len(files)))
    true_files = np.repeat(numbers, [file.truths.sum() for file in files]).astype(np.intp)
    owners = np.repeat(numbers, [len(file.hits) for file in files])
    classes = np.concatenate([file.classes for file in files])
    confidence = np.concatenate([file.confidence for file in files])
    hits = np.concatenate([file.hits for file in files])
    rankings = []
    for label in np.unique(true_classes).tolist():
        own = np.flatnonzero(classes == label)
        own = own[np.argsort(-confidence[own], kind="stable")]
        places = np.flatnonzero(hits[own])
        ranked = owners[own[: places.max(initial=-1) + 1]]
        rankings.append(Ranking(true_files[true_classes == label], ranked, places))
    return rankings


def reduce_pooled(rankings: Sequence[Ranking], weights: Floats, *, points: int | None = None) -> float:
    precisions = []
    for ranking in rankings:
        if truths := float(weights[ranking.true_files].sum()):
            counted = weights.take(ranking.files)
            hits = ranking.hits[counted[ranking.hits] > 0]
            precisions.append(_average_precision(counted[hits], np.cumsum(counted)[hits], truths, points))
    return float(np.mean(precisions)) if precisions else 0.0
