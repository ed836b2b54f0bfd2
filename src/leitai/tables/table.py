"""Reads the columns of a CSV file, a batch of rows at a time or all at once."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO

from leitai.tables.layout import (
    CHUNK_CHARACTERS,
    MAX_ROW_CHARACTERS,
    SEPARATORS,
    Heading,
    TableError,
    column_key,
    heading_of,
    table_encoding,
)

if TYPE_CHECKING:
    from _csv import Reader

ROW_END = "\x1e"
SHOWN_COLUMNS = 12
SHOWN_CHARACTERS = 40


@dataclass(frozen=True)
class Batch:
    """Consecutive rows: the line where each starts, and the chosen columns without outer white space."""

    lines: Sequence[int]
    columns: list[list[str]]


def _open(source: Path | bytes, name: str) -> BinaryIO:
    try:
        return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")
    except OSError as error:
        raise TableError(f"{name} cannot be opened: {error.strerror}. Check the path.") from None


@contextmanager
def _text(source: Path | bytes, name: str, encoding: str) -> Iterator[TextIO]:
    try:
        with io.TextIOWrapper(_open(source, name), encoding) as text:
            yield text
    except UnicodeError:
        raise TableError(f"{name} mixes encodings, or is cut short. Save it as CSV in UTF-8.") from None


@dataclass(frozen=True)
class Table:
    source: Path | bytes
    name: str
    encoding: str
    heading: Heading

    @property
    def header(self) -> tuple[str, ...]:
        return self.heading.names

    def find(self, names: Iterable[str]) -> int | None:
        """The place of the first of these names that the header has, whatever its letter case."""
        keys = [column_key(name) for name in self.header]
        for name in names:
            if (count := keys.count(column_key(name))) > 1:
                raise TableError(
                    f"{self.name} has {count} columns named {name!r}. Rename or remove the others."
                )
            if count:
                return keys.index(column_key(name))
        return None

    def lacks(self, name: str) -> TableError:
        found = ", ".join(repr(column[:SHOWN_CHARACTERS]) for column in self.header[:SHOWN_COLUMNS])
        return TableError(
            f"{self.name} has no column named {name!r}. Its header, which must name it, has {found}."
        )

    def batches(self, columns: Sequence[int], *, with_header: bool = False) -> Iterator[Batch]:
        """The rows that are not empty. Memory holds one batch, however large the file."""
        with _text(self.source, self.name, self.encoding) as text:
            line = self.heading.first_line - 1 if with_header else self.heading.last_line
            for _ in range(line):
                text.readline(MAX_ROW_CHARACTERS)
            while chunk := text.read(CHUNK_CHARACTERS):
                chunk += text.readline(MAX_ROW_CHARACTERS)
                if not chunk.endswith("\n") and text.read(1):
                    raise self._too_long(line + chunk.count("\n") + 1)
                batch, line = self._split(chunk, columns, line) or self._parse(chunk, text, columns, line)
                if batch.lines:
                    yield batch

    def _too_long(self, line: int) -> TableError:
        return TableError(
            f"{self.name}, line {line}: the row has more than {MAX_ROW_CHARACTERS:,} characters. "
            "Shorten it, or close the quotation mark that it opens."
        )

    def _reader(self, lines: Iterable[str]) -> "Reader":
        return csv.reader(lines, delimiter=self.heading.separator, skipinitialspace=True, strict=True)

    def _cells(self, chunk: str) -> list[str]:
        """The cells of a chunk in one list, with ROW_END after each row."""
        separator = self.heading.separator
        marked = chunk.replace("\n", f"{separator}{ROW_END}{separator}")
        if '"' not in chunk:
            return marked.split(separator)[:-1]
        try:
            return next(self._reader([marked]))[:-1]
        except csv.Error:
            return []

    def _split(self, chunk: str, columns: Sequence[int], line: int) -> tuple[Batch, int] | None:
        """Cut up a chunk of full, one-line rows at once, which is several times quicker than row by row."""
        if ROW_END in chunk or not chunk.endswith("\n"):
            return None
        cells, step, rows = self._cells(chunk), len(self.header) + 1, chunk.count("\n")
        if len(cells) != rows * step or cells[step - 1 :: step].count(ROW_END) != rows:
            return None
        chosen = [list(map(str.strip, cells[column::step])) for column in columns]
        if not any(map(all, chosen)):
            return None
        return Batch(range(line + 1, line + rows + 1), chosen), line + rows

    def _parse(self, chunk: str, rest: TextIO, columns: Sequence[int], line: int) -> tuple[Batch, int]:
        """Read row by row, past the chunk's end if a quoted cell runs on."""
        lines, width = io.StringIO(chunk).readlines(), len(self.header)
        rows, starts, start = [], [], line + 1

        def overflow() -> Iterator[str]:
            budget = MAX_ROW_CHARACTERS
            while more := rest.readline(budget):
                if not (budget := budget - len(more)):
                    raise self._too_long(start)
                yield more

        reader = self._reader(chain(lines, overflow()))
        try:
            for cells in reader:
                if len(cells) > width and any(map(str.strip, cells[width:])):
                    raise TableError(
                        f"{self.name}, line {start}: the row has {len(cells)} cells and the header {width}. "
                        f"Put a cell that holds {self.heading.separator!r} in double quotes."
                    )
                if any(map(str.strip, cells)):
                    rows.append([cells[column].strip() if column < len(cells) else "" for column in columns])
                    starts.append(start)
                start = line + reader.line_num + 1
                if reader.line_num >= len(lines):
                    break
        except csv.Error:
            raise TableError(
                f"{self.name}, line {start}: a cell opens with a quotation mark and does not end with one. "
                'Quote the whole cell, and write each " inside it as "".'
            ) from None
        return Batch(starts, [list(column) for column in zip(*rows, strict=True)]), start - 1


def open_table(
    source: Path | bytes, expected: Collection[str] = (), *, name: str = "", separators: str = SEPARATORS
) -> Table:
    """`expected` holds likely column names, which tell the header from a title. `name` is for messages."""
    name = name or (source.name if isinstance(source, Path) else "The file")
    with _open(source, name) as file:
        encoding = table_encoding(file, name)
    with _text(source, name, encoding) as text:
        head = text.read(CHUNK_CHARACTERS) + text.readline(CHUNK_CHARACTERS)
    return Table(source, name, encoding, heading_of(head, name, expected, separators))


@dataclass(frozen=True)
class Columns:
    """Whole columns by the names that were asked for, and the line where each row starts."""

    lines: list[int]
    cells: Mapping[str, list[str]]

    def __getitem__(self, name: str) -> list[str]:
        return self.cells[name]


def read_columns(
    source: Path | bytes,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    name: str = "",
) -> Columns:
    """An optional column that the file lacks is all empty. `aliases` gives a column's other names."""
    spellings = {column: [column, *(aliases or {}).get(column, ())] for column in (*required, *optional)}
    table = open_table(source, list(chain(*spellings.values())), name=name)
    places = {column: place for column in spellings if (place := table.find(spellings[column])) is not None}
    for column in required:
        if column not in places:
            raise table.lacks(column)
    lines: list[int] = []
    cells: dict[str, list[str]] = {column: [] for column in places}
    for batch in table.batches(list(places.values())):
        lines += batch.lines
        for whole, part in zip(cells.values(), batch.columns, strict=True):
            whole += part
    return Columns(lines, {column: cells.get(column) or [""] * len(lines) for column in spellings})
