"""Finds the table in a folder, and its id and answer columns. A table is a CSV or a JSON file."""

import csv
import io
import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leitai.judge.problem import files_under
from leitai.tables import Table, TableError, column_key, open_table
from leitai.text import decode

TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".txt")
USUAL_STEMS = ("submission", "predictions", "prediction", "answers", "solution")
ID_NAMES = ("id", "row_id", "sample_id", "编号", "序号")
ANSWER_NAMES = ("label", "target", "answer", "expected", "class", "y", "标签")
PREDICTION_NAMES = ("prediction", "predicted", "pred", "y_pred", "probability", "prob", "score", "预测")
# Kaggle's solution files say in a column of this name which rows are public.
IGNORED_NAMES = ("", "usage", "unnamed:0")
# JSON is parsed whole, and its objects can take 25 times the room of their text.
MAX_JSON_MB = 8


def table_in(folder: Path, name: str = "") -> Path | None:
    """The file of this name, or else the only file, the only table, or the one with a customary name."""
    files = [folder / file for file in files_under(folder)]
    tables = [file for file in files if file.suffix.lower() in TABLE_SUFFIXES]
    candidates = (
        [file for file in files if file.name.lower() == name.lower()],
        files,
        [file for file in tables if file.suffix.lower() in (".csv", ".tsv")],
        tables,
        [file for file in tables if file.stem.lower() in USUAL_STEMS],
    )
    return next((found[0] for found in candidates if len(found) == 1), None)


def _json_rows(data: Any) -> Iterator[Sequence[Any]]:
    if isinstance(data, dict):
        yield "id", "answer"
        yield from data.items()
    elif isinstance(data, list) and data and all(isinstance(row, dict) for row in data):
        columns = list(data[0])
        if any(len(row) != len(columns) for row in data):
            raise ValueError("its objects have different keys")
        yield columns
        yield from ([row.get(column) for column in columns] for row in data)
    else:
        raise ValueError("it is neither an object nor a list of objects")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError("an object repeats a key")
    return members


def _json_as_csv(path: Path) -> bytes:
    if path.stat().st_size > MAX_JSON_MB * 2**20:
        raise TableError(f"{path.name} is larger than {MAX_JSON_MB} MB. Send a table of this size as CSV.")
    if (written := decode(path.read_bytes())) is None:
        raise TableError(f"{path.name} is not UTF-8 text. Save it as UTF-8.")
    text = io.StringIO()
    try:
        data = json.loads(written, object_pairs_hook=_without_repeats, parse_float=str, parse_int=str)
        csv.writer(text).writerows(_json_rows(data))
        return text.getvalue().encode("utf-8-sig")
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise TableError(
            f'{path.name} is not a table in JSON: {cause}. Write {{"id": value, ...}}, or one object per row.'
        ) from None


@dataclass(frozen=True)
class Sheet:
    """A table, and the places of its two columns that matter."""

    table: Table
    ids: int
    values: int

    @property
    def names(self) -> tuple[str, str]:
        return self.table.header[self.ids], self.table.header[self.values]


def open_file(path: Path, expected: Collection[str]) -> Table:
    return open_table(
        _json_as_csv(path) if path.suffix.lower() == ".json" else path, expected, name=path.name
    )


def sheet_of(table: Table, id_names: Sequence[str], value_names: Sequence[str]) -> Sheet | None:
    """The columns with these names. Failing that, ids come first and the only other column has values."""
    ids, values = table.find(id_names), table.find(value_names)
    rest = [
        place
        for place, name in enumerate(table.header)
        if place not in (ids, values) and column_key(name) not in IGNORED_NAMES
    ]
    if ids is None:
        # pandas writes its index as a first column with no name.
        only_the_index = len(rest) == (values is None) and column_key(table.header[0]) in IGNORED_NAMES
        if not only_the_index and not rest:
            return None
        ids = 0 if only_the_index else rest.pop(0)
    if values is None and len(rest) == 1:
        values = rest[0]
    return None if values in (None, ids) else Sheet(table, ids, values or 0)
