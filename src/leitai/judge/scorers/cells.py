"""Turns the cells of an answer column, and of a prediction column, into class numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from leitai.metrics.arrays import Integers
from leitai.tables import TableError

# A leading zero marks a code, such as 007, which stays text.
NUMERAL = re.compile(r"[+-]?(0|[1-9][0-9]{0,19})(\.[0-9]{1,20}|,0{1,2})?([eE][+-]?[0-9]{1,2})?")
TRUTH_VALUES = {"true": "1", "false": "0"}
NO_VALUE = ("", "nan", "NaN", "NAN", "#N/A", "<NA>")


def meaning(label: str) -> str:
    """One spelling for 1, 1.0 and TRUE, which programs and spreadsheets turn into each other."""
    if NUMERAL.fullmatch(label):
        return f"{Decimal(label.replace(',', '.')).normalize() + 0:f}"
    return TRUTH_VALUES.get(label.lower()) or unicodedata.normalize("NFC", label)


def _loosely(label: str) -> str:
    """Without letter case or full-width forms."""
    return meaning(unicodedata.normalize("NFKC", label)).casefold()


class LabelColumn:
    """Numbers labels in the order in which they first appear, after those of the answers."""

    def __init__(self, name: str, answers: "LabelColumn | None" = None) -> None:
        self._name = name
        self._answers = answers
        self.classes: dict[str, int] = answers.classes if answers else {}
        spellings = Counter(map(_loosely, self.classes))
        self._loose = {
            loose: number
            for label, number in self.classes.items()
            if spellings[loose := _loosely(label)] == 1
        }
        # Labels that no answer has are only told apart, so they are kept as hashes, whatever their length.
        self._invented: dict[int, int] = {}
        self._numbers = bytearray()  # it grows in place, where joining batches would take twice the room

    def _number(self, label: str) -> int:
        if label in self.classes or (label := meaning(label)) in self.classes:
            return self.classes[label]
        if self._answers is None:
            return self.classes.setdefault(label, len(self.classes)) if label else -1
        if (number := self._loose.get(_loosely(label))) is not None:
            return number
        if label in NO_VALUE:
            return -1
        return self._invented.setdefault(hash(label), len(self.classes) + len(self._invented))

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        numbers = {label: self._number(label) for label in dict.fromkeys(cells)}
        batch = np.fromiter(map(numbers.__getitem__, cells), np.intp, len(cells))
        if batch.min(initial=0) < 0:
            raise TableError(
                f"{self._name}, line {lines[int(batch.argmin())]}: the row has no label. Give it one."
            )
        self._numbers += batch.data

    def values(self) -> Integers:
        return np.frombuffer(self._numbers, np.intp)
