"""Checks the rows of a returned DataFrame one at a time, and writes them out as CSV."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from leitai.judge.catalogue import functions as rules
from leitai.judge.catalogue import runs
from leitai.judge.problem import Dataset
from leitai.judge.protocols.functions_settings import Ids, ReturnsTable
from leitai.judge.verdict import JudgementError
from leitai.sandbox import MB
from leitai.tables import TableError, read_columns

LONGEST_ROW_BYTES = MB
ROW = TypeAdapter(list[str])


def given_ids(dataset: Dataset, ids: Ids) -> set[str]:
    try:
        counts = Counter(read_columns(dataset.inputs / ids.input, [ids.column])[ids.column])
    except TableError as error:
        raise JudgementError(runs.BAD_DATA, str(error)) from None
    if not counts or "" in counts or counts.total() > len(counts):
        raise JudgementError(
            runs.BAD_DATA, f"{ids.input} needs rows, each with a different value in the column {ids.column}."
        )
    return set(counts)


def keep_table(
    function: str, terms: ReturnsTable, dataset: Dataset, columns: Sequence[str], value: Path, kept: Path
) -> None:
    """`value` holds each row as a JSON list of strings, on a line of its own."""
    if tuple(columns) != terms.columns:
        rule = rules.COLUMN_ORDER if sorted(columns) == sorted(terms.columns) else rules.WRONG_COLUMNS
        raise JudgementError(rule.naming(columns=", ".join(terms.columns)), f"It has {columns!r:.200}.")
    rows = _rows(function, value, len(columns))
    if terms.ids:
        rows = _with_ids(
            rows, terms.ids.column, columns.index(terms.ids.column), given_ids(dataset, terms.ids)
        )
    for column, values in terms.allowed.items():
        rows = _with_values(rows, column, columns.index(column), [str(value) for value in values])
    with (kept / terms.file).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(rows)


def _rows(function: str, value: Path, width: int) -> Iterator[list[str]]:
    unreadable = JudgementError(
        rules.NOT_A_TABLE.naming(function=function), "A row is not valid text, or is longer than 1 MB."
    )
    with value.open("rb") as file:
        while line := file.readline(LONGEST_ROW_BYTES):
            try:
                row = ROW.validate_json(line)
            except ValidationError:
                raise unreadable from None
            if len(row) != width:
                raise unreadable
            yield row


def _with_ids(rows: Iterator[list[str]], column: str, place: int, given: set[str]) -> Iterator[list[str]]:
    awaited = set(given)
    for row in rows:
        if row[place] not in awaited:
            rule = rules.REPEATED_ID if row[place] in given else rules.UNKNOWN_ID
            raise JudgementError(rule.naming(column=column), f"The id is {row[place]!r:.200}.")
        awaited.remove(row[place])
        yield row
    if awaited:
        raise JudgementError(
            rules.MISSING_ID.naming(column=column), f"It lacks {len(awaited):,}, such as {min(awaited)!r}."
        )


def _with_values(
    rows: Iterator[list[str]], column: str, place: int, values: list[str]
) -> Iterator[list[str]]:
    allowed = set(values)
    for number, row in enumerate(rows, 1):
        if row[place] not in allowed:
            raise JudgementError(
                rules.VALUE_NOT_ALLOWED.naming(column=column, values=", ".join(values)),
                f"Row {number:,} has {repr(row[place])[:200] if row[place] else 'none'}.",
            )
        yield row
