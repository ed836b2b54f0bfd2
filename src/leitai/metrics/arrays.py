"""What the metrics ask of an array, and how they walk through one that may not fit in memory."""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from leitai.errors import LeitaiError

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Few enough for a block and its temporaries to stay in the processor's cache.
BLOCK_VALUES = 65_536


class PredictionError(LeitaiError):
    """The prediction cannot be scored. The text continues "the prediction ..."."""


class AnswerError(LeitaiError):
    """The answer cannot be used. The text continues "the answer ..."."""


Fault = type[PredictionError] | type[AnswerError]


class Flat(Protocol):
    def __getitem__(self, span: slice, /) -> NDArray[Any]: ...


class Array(Protocol):
    """A NumPy array, or a stand-in that reads its values from a file when they are sliced."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    @property
    def size(self) -> int: ...

    @property
    def dtype(self) -> np.dtype[Any]: ...

    def ravel(self) -> Flat: ...


def blocks(array: Array, values: int = BLOCK_VALUES) -> Iterator[NDArray[Any]]:
    """The flattened array, so many values at a time."""
    flat = array.ravel()
    return (flat[start : start + values] for start in range(0, array.size, values))


def row_blocks(array: Array, width: int, rows: int) -> Iterator[NDArray[Any]]:
    """The array as a matrix of this width, so many rows at a time."""
    return (block.reshape(-1, width) for block in blocks(array, rows * width))


def rows_per_block(width: int) -> int:
    return max(1, BLOCK_VALUES // width)


def dot(first: NDArray[Any], second: NDArray[Any]) -> float:
    """The inner product, without the threads of BLAS, which stall when every core has a run on it."""
    return float(np.einsum("i,i->", first, second))


def weighted_mean(values: NDArray[Any], weights: Floats) -> float:
    total = float(weights.sum())
    return dot(values, weights) / total if total else 0.0


def require_numbers(array: Array, fault: Fault) -> None:
    if array.dtype.kind not in "biuf":
        raise fault(f"holds values of type {array.dtype}, not numbers")


def require_values(answer: Array) -> None:
    require_numbers(answer, AnswerError)
    if not answer.size:
        raise AnswerError("is empty")


def require_same_shape(answer: Array, prediction: Array) -> None:
    require_numbers(prediction, PredictionError)
    if prediction.shape != answer.shape:
        raise PredictionError(f"has shape {prediction.shape}, not {answer.shape}")


def require_finite(block: NDArray[Any], fault: Fault) -> None:
    if block.dtype.kind == "f" and not np.isfinite(block).all():
        raise fault("holds NaN or infinity")


def is_whole(block: NDArray[Any]) -> bool:
    return block.dtype.kind != "f" or bool((np.rint(block) == block).all())
