"""1 / (1 + cross-entropy), from probabilities or logits."""

from enum import Flag, auto

import numpy as np

from leitai.metrics.arrays import (
    AnswerError,
    Array,
    Floats,
    PredictionError,
    blocks,
    dot,
    is_whole,
    require_finite,
    require_numbers,
    require_values,
    row_blocks,
    rows_per_block,
    weighted_mean,
)

LEAST_PROBABILITY = 1e-15
SUM_TOLERANCE = 1e-3
# Wide enough for answers that were rounded, such as three times 0.33.
ANSWER_SUM_TOLERANCE = 0.05
MAX_CLASSES = 2_000_000


class Labels(Flag):
    """How an answer can be read."""

    INDEX = auto()
    DISTRIBUTION = auto()
    EITHER = INDEX | DISTRIBUTION


def _holds_distributions(answer: Array) -> bool:
    width = answer.shape[-1] if answer.shape else 1
    return 1 < width <= MAX_CLASSES and all(
        np.abs(np.einsum("ij->i", rows.astype(np.float64, copy=False)) - 1).max() <= ANSWER_SUM_TOLERANCE
        for rows in row_blocks(answer, width, rows_per_block(width))
    )


def readings(answer: Array, allowed: Labels = Labels.EITHER) -> Labels:
    """Only a vector such as [0, 1, 0] can be read both ways."""
    require_values(answer)
    whole = True
    for block in blocks(answer):
        require_finite(block, AnswerError)
        if block.min() < 0:
            raise AnswerError("holds a negative number")
        whole = whole and is_whole(block)
    if Labels.DISTRIBUTION in allowed and _holds_distributions(answer):
        return allowed if whole and len(answer.shape) == 1 else Labels.DISTRIBUTION
    if Labels.INDEX in allowed and whole:
        return Labels.INDEX
    wanted = {Labels.INDEX: "class indices", Labels.DISTRIBUTION: "rows that sum to 1"}
    raise AnswerError(f"does not hold {' or '.join(wanted[labels] for labels in allowed)}")


def _reading_for(answer: Array, prediction: Array, possible: Labels) -> Labels:
    """The reading that gives the prediction one row of probabilities for each sample."""
    if Labels.DISTRIBUTION in possible and prediction.shape == answer.shape:
        return Labels.DISTRIBUTION
    if Labels.INDEX not in possible:
        raise PredictionError(f"has shape {prediction.shape}, not {answer.shape}")
    samples = prediction.shape[:-1]
    fits = answer.shape in (samples, (*samples, 1)) or (answer.shape, samples) == ((), (1,))
    if not fits or not prediction.shape or not 0 < prediction.shape[-1] <= MAX_CLASSES:
        raise PredictionError(f"has shape {prediction.shape}, not {answer.shape} and then an axis of classes")
    return Labels.INDEX


def _are_probabilities(rows: Floats) -> bool:
    in_range = rows.min() >= 0 and rows.max() <= 1
    return bool(in_range and np.abs(np.einsum("ij->i", rows) - 1).max() <= SUM_TOLERANCE)


def _softmax(rows: Floats) -> Floats:
    require_finite(rows, PredictionError)
    powers: Floats = np.exp(rows - rows.max(axis=1, keepdims=True))
    powers /= np.einsum("ij->i", powers)[:, None]
    return powers


@np.errstate(all="ignore")
def _cross_entropy(answer: Array, prediction: Array, labels: Labels, *, softmax: bool) -> float:
    width = prediction.shape[-1]
    step = rows_per_block(width)
    answers = blocks(answer, step if labels is Labels.INDEX else step * width)
    total = 0.0
    for true, block in zip(answers, row_blocks(prediction, width, step), strict=True):
        rows = block.astype(np.float64, copy=False)
        if softmax:
            rows = _softmax(rows)
        elif not _are_probabilities(rows):
            # One such row makes logits of the whole file.
            return _cross_entropy(answer, prediction, labels, softmax=True)
        if labels is Labels.INDEX:
            if int(true.max()) >= width:
                raise PredictionError(f"has {width} classes, which is too few")
            chosen = rows.ravel().take(np.arange(0, rows.size, width) + true.astype(np.intp))
            total -= float(np.log(np.maximum(chosen, LEAST_PROBABILITY)).sum())
        else:
            total -= dot(true, np.log(np.maximum(rows.ravel(), LEAST_PROBABILITY)))
    return total / (prediction.size // width)


def statistics(answer: Array, prediction: Array, *, labels: Labels = Labels.EITHER) -> float:
    possible = readings(answer, labels)
    require_numbers(prediction, PredictionError)
    reading = _reading_for(answer, prediction, possible)
    return 1 / (1 + _cross_entropy(answer, prediction, reading, softmax=False))


def missed(answer: Array, *, labels: Labels = Labels.EITHER) -> float:
    readings(answer, labels)
    return 0.0


def reduce(scores: Floats, weights: Floats) -> float:
    return weighted_mean(scores, weights)
