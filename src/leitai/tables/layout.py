"""Works out a CSV file's encoding, its separator, and which row is its header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import BinaryIO

from leitai.errors import LeitaiError
from leitai.text import CHINESE, WESTERN, encoding_of

CHUNK_CHARACTERS = 2**16
MAX_ROW_CHARACTERS = 2**21
HEAD_ROWS = 200
MAX_TITLE_ROWS = 20
SEPARATORS = "\t;,|，"
# In GBK. No Western word has four such bytes in a row, but among much English the detector overlooks them.
TWO_CHINESE_CHARACTERS = re.compile(rb"(?:[\xb0-\xf7][\xa1-\xfe]){2}")
WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# The csv module has one limit for the whole process, and its default refuses a long article.
csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW_CHARACTERS))


class TableError(LeitaiError):
    """A table cannot be read. The text names the file, the line where there is one, and the cure."""


def column_key(name: str) -> str:
    """`Student ID`, `student_id` and `student-id` name the same column."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name).casefold()


def table_encoding(file: BinaryIO, name: str) -> str:
    sample = file.read(CHUNK_CHARACTERS)
    if sample.startswith(WORKBOOK_MAGIC):
        raise TableError(f"{name} is a workbook or an archive, not a CSV file. Save the table as CSV.")
    if b"\0" not in sample:
        # ASCII says nothing of the encoding, so the sample is the first run of whole lines that holds more.
        while sample and (sample := sample + file.readline(4 * MAX_ROW_CHARACTERS)).isascii():
            sample = file.read(CHUNK_CHARACTERS)
    legacy = [CHINESE] if TWO_CHINESE_CHARACTERS.search(sample) else [CHINESE, WESTERN]
    if encoding := encoding_of(sample, *legacy):
        return encoding
    raise TableError(f"{name} is not text in a known encoding. Save it as CSV in UTF-8.")


@dataclass(frozen=True)
class Heading:
    separator: str
    names: tuple[str, ...]
    first_line: int
    last_line: int


def _heading(
    head: str, separator: str, expected: Collection[str]
) -> tuple[tuple[float, ...], Heading] | None:
    """The header if this is the separator, and how strongly the text suggests that it is."""
    reader = csv.reader(io.StringIO(head, newline=""), delimiter=separator, skipinitialspace=True)
    rows, widths, line = [], Counter[int](), 0
    for cells in reader:
        names = [cell.strip() for cell in cells]
        while names and not names[-1]:
            names.pop()
        if names:
            rows.append(Heading(separator, tuple(names), line + 1, reader.line_num))
            widths[len(names)] += 1
        line = reader.line_num
        if len(rows) == HEAD_ROWS:
            break
    if not rows:
        return None
    usual = max(widths, key=lambda width: (width > 1, widths[width], width))

    def merit(row: Heading) -> tuple[int, bool]:
        named = len(set(map(column_key, row.names)).intersection(expected))
        # One name alone may be data, such as the language code id, unless it opens the row.
        convincing = named >= min(2, len(expected)) or column_key(row.names[0]) in expected
        return named * convincing, len(row.names) >= usual

    header = max(rows[: MAX_TITLE_ROWS + 1], key=merit)
    # The true separator cuts the header and the rows below it alike, and leaves few rows above the header.
    alike = sum(len(row.names) == len(header.names) for row in rows[rows.index(header) :])
    return (merit(header)[0], len(header.names) > 1, alike / len(rows)), header


def heading_of(head: str, name: str, expected: Collection[str], separators: str) -> Heading:
    """The header is the first row with the most `expected` names, or else the first full row."""
    keys = {column_key(column) for column in expected}
    guesses = [guess for separator in separators if (guess := _heading(head, separator, keys))]
    if len(guesses) < len(separators):
        raise TableError(f"{name} is empty. It needs a header row, and the rows below it.")
    return max(guesses, key=lambda guess: guess[0])[1]
