"""Reads .npy files that nobody vouches for: no pickles, and no memory spent on a header's word."""

import io
import math
import os
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from leitai.metrics.arrays import Array, Fault, Flat

MAGIC = b"\x93NUMPY"
LENGTH_BYTES = {1: 2, 2: 4, 3: 4}  # by the format's major version
MAX_HEADER_BYTES = 4096
MAX_AXES = 32
MAX_VALUES = 2**48
# A file up to this size is read in one go.
SMALL_BYTES = 2**20


@dataclass(frozen=True)
class Header:
    shape: tuple[int, ...]
    column_major: bool
    dtype: np.dtype[Any]

    @property
    def size(self) -> int:
        return math.prod(self.shape)


@dataclass(frozen=True)
class StoredArray(Header):
    """A large array that stays in its file until a slice of it is needed."""

    path: Path
    offset: int

    def ravel(self) -> Flat:
        if self.column_major and sum(length > 1 for length in self.shape) > 1:
            # Neighbours in a row lie far apart in such a file, so the kernel's page cache does the reading.
            return np.memmap(self.path, self.dtype, "r", self.offset, self.shape, "F").flat
        return self

    def __getitem__(self, span: slice, /) -> NDArray[Any]:
        start, stop, _ = span.indices(self.size)
        with self.path.open("rb") as file:
            file.seek(self.offset + start * self.dtype.itemsize)
            return np.frombuffer(file.read((stop - start) * self.dtype.itemsize), self.dtype)


@lru_cache(maxsize=256)
def _parse_header(text: bytes) -> Header | None:
    """Cached, as a problem's files mostly share one header and parsing it costs more than reading them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            header = Header(
                *npy_format.read_array_header_1_0(io.BytesIO(len(text).to_bytes(2, "little") + text))
            )
    except Exception:  # The header is a Python literal, and Python's parser fails in many ways.
        return None
    lengths = header.shape
    sound = len(lengths) <= MAX_AXES and all(type(length) is int and length >= 0 for length in lengths)
    return header if sound and math.prod(length or 1 for length in lengths) <= MAX_VALUES else None


def _read_header(file: BinaryIO, fault: Fault) -> Header:
    start = file.read(len(MAGIC) + 2)
    if start[:-2] != MAGIC or start[-2] not in LENGTH_BYTES:
        raise fault("is not a .npy file, as numpy.save writes it" if start else "is an empty file")
    length = int.from_bytes(file.read(LENGTH_BYTES[start[-2]]), "little")
    header = _parse_header(file.read(length)) if length <= MAX_HEADER_BYTES else None
    if header is None:
        raise fault("has a damaged header")
    if header.dtype.hasobject:
        raise fault("holds pickled objects, which are never loaded; save an array of numbers or of str")
    if header.dtype.kind not in "biufUS" or header.dtype.itemsize <= 0:
        raise fault(f"holds values of type {header.dtype}, not real numbers or strings")
    return header


def read_npy(path: Path, fault: Fault) -> Array:
    """Raises `fault` unless the file holds every value that its header promises."""
    try:
        with path.open("rb") as file:
            header = _read_header(file, fault)
            offset, promised = file.tell(), header.size * header.dtype.itemsize
            if offset + promised > os.fstat(file.fileno()).st_size:
                raise fault("is shorter than its header says")
            if promised > SMALL_BYTES:
                return StoredArray(header.shape, header.column_major, header.dtype, path, offset)
            values = np.frombuffer(file.read(promised), header.dtype)
            return values.reshape(header.shape, order="F" if header.column_major else "C")
    except (FileNotFoundError, NotADirectoryError):
        raise fault("is missing") from None
    except (IsADirectoryError, PermissionError):
        raise fault("cannot be opened as a file") from None
    except ValueError:
        raise fault("has a damaged header") from None
