"""Reads a large column-major file, such as a saved transpose, in row order and in bounded memory."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SLAB_BYTES = 16 * 2**20


class ColumnMajor:
    """Keeps a slab of consecutive rows, gathered in one pass over the file. A row spans all later axes."""

    def __init__(self, path: Path, offset: int, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
        self._path, self._offset, self._dtype = path, offset, dtype
        self._shape = tuple(length for length in shape if length != 1)
        self._rows, self._width = self._shape[0], math.prod(self._shape[1:])
        self._slab_values = max(1, SLAB_BYTES // dtype.itemsize)
        self._slab: NDArray[Any] = np.empty(0, dtype)
        self._start = 0

    def _mapped(self) -> NDArray[Any]:
        """The file as it lies, with one line per column. Dropping the result releases its pages."""
        return np.memmap(self._path, self._dtype, "r", self._offset, (self._width, self._rows))

    def _gather(self, first: int, last: int) -> NDArray[Any]:
        columns = np.empty((self._width, last - first), self._dtype)
        step = max(1, self._slab_values // self._rows)
        for column in range(0, self._width, step):
            columns[column : column + step] = self._mapped()[column : column + step, first:last]
        return columns.reshape(*reversed(self._shape[1:]), -1).T.ravel()

    def __getitem__(self, span: slice, /) -> NDArray[Any]:
        start, stop, _ = span.indices(self._rows * self._width)
        if self._width > self._slab_values:
            # Not even one row fits, so each slice is picked straight from the file.
            return np.asarray(self._mapped().reshape(self._shape[::-1]).T.flat[start:stop])
        if start < self._start or stop > self._start + len(self._slab):
            first = start // self._width
            last = max(math.ceil(stop / self._width), first + self._slab_values // self._width)
            self._slab, self._start = self._gather(first, min(last, self._rows)), first * self._width
        return self._slab[start - self._start : stop - self._start].copy()
