"""Turns a column of cells into numbers, whether it writes 1,234.5 or 1.234,5."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from leitai.tables.layout import TableError
from leitai.tables.table import SHOWN_CHARACTERS

Floats = NDArray[np.float64]

# Beyond this, sums of squares overflow.
MAX_MAGNITUDE = 1e100
SPACES = " '’"
OTHER_MARK = {".": ",", ",": "."}
GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(?:[{other}{SPACES}]\d{{3}})+(?:[{mark}]\d*)?")
    for mark, other in OTHER_MARK.items()
}
UNGROUP = {mark: str.maketrans(mark, ".", other + SPACES) for mark, other in OTHER_MARK.items()}


def number(cell: str, mark: str) -> float:
    """The cell's value when `mark` is the decimal mark, or NaN."""
    cell = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
    if GROUPED[mark].fullmatch(cell):
        cell = cell.translate(UNGROUP[mark])
    elif OTHER_MARK[mark] in cell:
        return np.nan
    try:
        return float(cell.replace(mark, "."))
    except ValueError:
        return np.nan


def _numbers(cells: Sequence[str], mark: str, marks_used: Collection[str]) -> Floats:
    if OTHER_MARK[mark] not in marks_used:
        with suppress(ValueError):
            plain = [cell.replace(",", ".") for cell in cells] if "," in marks_used else cells
            return np.fromiter(map(float, plain), np.float64, len(cells))
    return np.array([number(cell, mark) for cell in cells], np.float64)


class NumberColumn:
    """Reads a column under both decimal marks, batch by batch, until a cell rules one of them out."""

    def __init__(self, name: str, separator: str = ",") -> None:
        self._name = name
        self._separator = separator
        # Each grows in place, where joining batches would take twice the room.
        self._readings = {mark: bytearray() for mark in OTHER_MARK}
        self._first_comma: tuple[int, str] | None = None

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        joined = "".join(cells)
        marks_used = [mark for mark in OTHER_MARK if mark in joined]
        failure, values = -1, None
        for mark in list(self._readings):
            if values is None or marks_used:
                values = _numbers(cells, mark, marks_used)
            self._readings[mark] += values.data
            if not (usable := np.abs(values) <= MAX_MAGNITUDE).all():
                failure = max(failure, int(usable.argmin()))
                del self._readings[mark]
        if not self._readings:
            raise self._refusal(cells[failure], lines[failure])
        if len(self._readings) > 1 and "," in marks_used and self._first_comma is None:
            commas = ((line, cell) for line, cell in zip(lines, cells, strict=True) if "," in cell)
            self._first_comma = next(commas, None)

    def _refusal(self, cell: str, line: int) -> TableError:
        place, shown = f"{self._name}, line {line}", repr(cell[:SHOWN_CHARACTERS])
        if any(abs(number(cell, mark)) <= MAX_MAGNITUDE for mark in OTHER_MARK):
            return TableError(f"{place}: {shown} has another decimal mark than the rows above. Use one mark.")
        return TableError(f"{place}: {shown} is not a finite number. Write a plain one, such as 0.25.")

    def values(self) -> Floats:
        """Call it once every batch has been added."""
        mark = next(iter(self._readings))
        if len(self._readings) > 1 and self._first_comma:
            # Spreadsheets separate with semicolons exactly where the comma is the decimal mark.
            if self._separator != ";":
                line, cell = self._first_comma
                raise TableError(
                    f"{self._name}, line {line}: in {cell[:SHOWN_CHARACTERS]!r} the comma may mark "
                    "decimals or thousands. Write numbers with a decimal point and no grouping."
                )
            mark = ","
        self._readings = {mark: self._readings[mark]}
        return np.frombuffer(self._readings[mark], np.float64)
