"""Scale-invariant signal-to-distortion ratio (SI-SDR), with -20 dB as 0 and 20 dB as 1."""

from collections.abc import Iterator

import numpy as np

from leitai.metrics.arrays import (
    BLOCK_VALUES,
    AnswerError,
    Array,
    Fault,
    Floats,
    PredictionError,
    blocks,
    require_finite,
    require_same_shape,
    require_values,
    rows_per_block,
    weighted_mean,
)

FLOOR_DB = -20.0
CEILING_DB = 20.0
# An exact or a silent signal has an infinite ratio, which alone would decide its file's average.
SIGNAL_LIMIT_DB = 100.0
SAFE_ENERGY = (1e-120, 1e120)


def _pieces(array: Array, start: int, signals: int, scale: float) -> Iterator[Floats]:
    """Several short signals as one matrix, or one long signal piece by piece."""
    length = array.shape[-1]
    flat, stop = array.ravel(), min(array.size, start + signals * length)
    for offset in range(start, stop, BLOCK_VALUES):
        piece = flat[offset : min(stop, offset + BLOCK_VALUES)].astype(np.float64, copy=False)
        yield (piece if scale == 1 else piece / scale).reshape(-1, min(length, len(piece)))


def _peak(array: Array, fault: Fault) -> float:
    peak = 0.0
    for block in blocks(array):
        values = block.astype(np.float64)
        require_finite(values, fault)
        peak = max(peak, float(np.abs(values).max()))
    return peak or 1.0


@np.errstate(all="ignore")
def si_sdr(answer: Array, prediction: Array, peaks: tuple[float, float] | None = None) -> float:
    """The average over a file's signals, which lie along its last axis, in dB."""
    length = answer.shape[-1]
    signals, total = rows_per_block(length), 0.0
    true_scale, predicted_scale = peaks or (1, 1)
    for start in range(0, answer.size, signals * length):
        true, predicted, shared = sum(
            np.array([np.einsum("ij,ij->i", *pair) for pair in ((one, one), (other, other), (one, other))])
            for one, other in zip(
                _pieces(answer, start, signals, true_scale),
                _pieces(prediction, start, signals, predicted_scale),
                strict=True,
            )
        ) + np.zeros((3, 1))
        energies = np.concatenate([true, predicted])
        if peaks is None and not SAFE_ENERGY[0] < energies.min() <= energies.max() < SAFE_ENERGY[1]:
            # The ratio ignores scale, so values whose squares overflow or vanish are divided by their peak.
            return si_sdr(
                answer, prediction, (_peak(answer, AnswerError), _peak(prediction, PredictionError))
            )
        if not true.all():
            raise AnswerError("holds a silent signal")
        target = shared * shared / true
        decibels = 10 * np.log10(target / np.maximum(predicted - target, 0))
        total += float(np.minimum(np.fmax(decibels, -SIGNAL_LIMIT_DB), SIGNAL_LIMIT_DB).sum())
    return total / (answer.size // length)


def statistics(answer: Array, prediction: Array) -> float:
    require_values(answer)
    if not answer.shape:
        raise AnswerError("is one number, not a signal")
    require_same_shape(answer, prediction)
    return min(1.0, max(0.0, (si_sdr(answer, prediction) - FLOOR_DB) / (CEILING_DB - FLOOR_DB)))


def missed(answer: Array) -> float:
    statistics(answer, answer)
    return 0.0


def reduce(scores: Floats, weights: Floats) -> float:
    return weighted_mean(scores, weights)
