"""Reads a table of answers, and lines a table of predictions up with it by id."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.judge.catalogue import outputs
from leitai.judge.catalogue.runs import BAD_DATA
from leitai.judge.problem import Dataset
from leitai.judge.result import Part
from leitai.judge.scorers.cells import NUMERAL, LabelColumn
from leitai.judge.scorers.sheets import (
    ANSWER_NAMES,
    ID_NAMES,
    PREDICTION_NAMES,
    Sheet,
    open_file,
    sheet_of,
    table_in,
)
from leitai.judge.verdict import JudgementError
from leitai.metrics.arrays import Integers
from leitai.tables import NumberColumn, Table, TableError

Column = LabelColumn | NumberColumn
SHOWN_ID_CHARACTERS = 60


def _hashes(ids: Sequence[str]) -> NDArray[np.int64]:
    """Eight bytes stand for an id. Python keys its hash at random, so nobody can aim for a collision."""
    return np.fromiter(map(hash, ids), np.int64, len(ids))


@dataclass(frozen=True)
class Answers:
    sheet: Sheet
    column: Column
    values: NDArray[Any]
    hashes: NDArray[np.int64]  # of the ids, sorted
    rows: NDArray[np.signedinteger]  # the row of each hash

    def rows_of(self, ids: Sequence[str]) -> Integers:
        """Each id's row, or -1."""
        hashes = _hashes(ids)
        # Searching in order keeps to the processor's cache.
        order, places = np.argsort(hashes), np.empty(len(ids), np.intp)
        places[order] = np.searchsorted(self.hashes[:-1], hashes[order])
        return np.where(self.hashes[places] == hashes, self.rows[places], -1)

    def id_in(self, row: int) -> str:
        for batch in self.sheet.table.batches([self.sheet.ids]):
            if row < len(batch.lines):
                return repr(batch.columns[0][row][:SHOWN_ID_CHARACTERS])
            row -= len(batch.lines)
        raise IndexError(row)


def _answer_sheet(dataset: Dataset, id_column: str | None, answer_column: str | None) -> Sheet:
    if (path := table_in(dataset.answers)) is None:
        raise TableError("It must hold exactly one CSV file, with an id column and an answer column.")
    id_names = [id_column] if id_column else ID_NAMES
    answer_names = [answer_column] if answer_column else ANSWER_NAMES
    table = open_file(path, [*id_names, answer_column or id_names[0]])
    for name in (id_column, answer_column):
        if name and table.find([name]) is None:
            raise table.lacks(name)
    if (sheet := sheet_of(table, id_names, answer_names)) is None:
        raise TableError(
            f"{table.name} needs an id column and an answer column. If it has more, name the two as "
            "id_column and answer_column in the metric's table."
        )
    return sheet


def _read_answers(sheet: Sheet, column: Column, *, header_named: bool) -> Answers:
    table, hashed = sheet.table, bytearray()
    for batch in table.batches([sheet.ids, sheet.values]):
        ids, cells = batch.columns
        if not all(ids):
            raise TableError(
                f"{table.name}, line {batch.lines[ids.index('')]}: the row has no id. Give it one."
            )
        hashed += _hashes(ids).data
        column.add(cells, batch.lines)
    if not hashed:
        raise TableError(f"{table.name} has no row below its header.")
    labels = column.classes if isinstance(column, LabelColumn) else {}
    if not header_named and (sheet.names[1] in labels or any(map(NUMERAL.fullmatch, sheet.names))):
        raise TableError(f"{table.name} starts with data. Add a header row, such as id,label.")
    hashes = np.frombuffer(hashed, np.int64)
    rows = np.argsort(hashes).astype(np.min_scalar_type(-len(hashes)))
    hashes.sort()
    answers = Answers(sheet, column, column.values(), hashes, rows)
    if len(repeats := rows[1:][answers.hashes[1:] == answers.hashes[:-1]]):
        raise TableError(f"{table.name} has the id {answers.id_in(int(repeats.min()))} twice. Keep one row.")
    return answers


def read_answers(
    dataset: Dataset, new_column: Callable[[Table], Column], id_column: str | None, answer_column: str | None
) -> Answers:
    try:
        sheet = _answer_sheet(dataset, id_column, answer_column)
        named = bool(id_column or answer_column) or sheet.table.find((*ID_NAMES, *ANSWER_NAMES)) is not None
        return _read_answers(sheet, new_column(sheet.table), header_named=named or not sheet.names[0])
    except TableError as error:
        raise JudgementError(BAD_DATA, f"In {dataset.folder.name}/output: {error}") from None


def _prediction_sheet(answers: Answers, folder: Path) -> Sheet:
    if (path := table_in(folder, answers.sheet.table.name)) is None:
        raise JudgementError(outputs.NO_TABLE)
    id_name, answer_name = answers.sheet.names
    id_names = [name for name in (id_name, *ID_NAMES) if name]
    value_names = [answer_name, *PREDICTION_NAMES, *ANSWER_NAMES]
    if (sheet := sheet_of(open_file(path, [*id_names, answer_name]), id_names, value_names)) is None:
        raise JudgementError(outputs.UNKNOWN_COLUMNS.naming(id=id_names[0], answer=answer_name))
    return sheet


def _join(answers: Answers, sheet: Sheet, column: Column) -> tuple[NDArray[Any], Part]:
    # A first row that holds an answer's id is no header.
    headless = answers.rows_of(sheet.names[:1])[0] >= 0
    seen = np.zeros(len(answers.values), np.int32)  # each row's place in its batch, from 1
    found, count, extras, example = np.empty_like(answers.rows), 0, 0, ""
    for batch in sheet.table.batches([sheet.ids, sheet.values], with_header=headless):
        (ids, cells), lines = batch.columns, batch.lines
        rows = answers.rows_of(ids)
        if not (known := rows >= 0).all():
            extras += int(np.count_nonzero(~known))
            example = example or repr(ids[int(known.argmin())][:SHOWN_ID_CHARACTERS])
            rows, cells, lines = rows[known], list(compress(cells, known)), list(compress(lines, known))
        earlier, places = seen[rows], np.arange(1, len(rows) + 1)
        seen[rows] = places
        if len(repeats := np.flatnonzero((earlier > 0) | (seen[rows] != places))):
            line = lines[max(places[repeats[0]], seen[rows[repeats[0]]]) - 1]
            raise JudgementError(outputs.REPEATED_ID.naming(line=line))
        column.add(cells, lines)
        found[count : count + len(rows)] = rows
        count += len(rows)
    note = f"{extras:,} row(s) with ids that no answer has, such as {example}, are ignored." if extras else ""
    if len(missing := np.flatnonzero(seen == 0)):
        lack = f"{len(missing):,} of {len(seen):,} are missing, such as {answers.id_in(missing[0])}."
        raise JudgementError(outputs.MISSING_IDS, f"{lack} {note}".strip())
    values = column.values()
    aligned = np.empty_like(values)
    aligned[found] = values
    return aligned, Part(sheet.table.name, None, note)


def read_predictions(
    answers: Answers, folder: Path, new_column: Callable[[Table], Column]
) -> tuple[NDArray[Any], Part]:
    """The predictions in the order of the answers, and the file's line in the breakdown."""
    try:
        sheet = _prediction_sheet(answers, folder)
        return _join(answers, sheet, new_column(sheet.table))
    except TableError as error:
        raise JudgementError(outputs.UNREADABLE_TABLE.naming(fault=error)) from None
