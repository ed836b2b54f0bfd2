"""A file of instructions, and the journal of outcomes that lets an interrupted run go on."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from leitai.errors import LeitaiError
from leitai.tables import open_table
from leitai.text import CHINESE, decode

MOST_FILE_BYTES = 16 * 2**20
TABLE_SUFFIXES = (".csv", ".tsv")
SEPARATORS = "\t;,"  # not the Chinese comma, which sentences hold
INSTRUCTION_COLUMNS = ("instruction", "指令")
CSV_COLUMNS = ("instruction", "status", "filled", "leftover", "problems")

Task = str | dict[str, str | list[str]]
"""A sentence, or slots."""
Record = dict[str, Any]
"""An outcome as JSON."""

_SLOTS = TypeAdapter(dict[str, str | list[str]], config={"coerce_numbers_to_str": True})


def parse_slots(text: str, place: str) -> dict[str, str | list[str]]:
    try:
        return _SLOTS.validate_json(text)
    except ValidationError:
        raise LeitaiError(
            f'{place} is not slots. Write JSON such as {{"名称": "华远", "状态": ["存续"]}}.'
        ) from None


def read_tasks(path: Path) -> list[Task]:
    """One sentence, or one JSON object of slots, a line. In a CSV file, the columns are slots."""
    if path.stat().st_size > MOST_FILE_BYTES:
        raise LeitaiError(f"{path.name} is over {MOST_FILE_BYTES // 2**20} MB. Split it.")
    text = decode(path.read_bytes(), CHINESE)
    if text is None:
        raise LeitaiError(f"{path.name} is not text. Save it as UTF-8, and a workbook as CSV.")
    tasks = (_table_tasks if path.suffix.lower() in TABLE_SUFFIXES else _line_tasks)(text, path.name)
    if not tasks:
        raise LeitaiError(
            f"{path.name} holds no instruction. Write one a line, or in a CSV file one a row under a header."
        )
    return tasks


def _line_tasks(text: str, file_name: str) -> list[Task]:
    return [
        parse_slots(line, f"Line {number} of {file_name}") if line[0] in "{[" else line
        for number, line in enumerate(map(str.strip, text.split("\n")), 1)
        if line
    ]


def _table_tasks(text: str, file_name: str) -> list[Task]:
    table = open_table(text.encode(), INSTRUCTION_COLUMNS, name=file_name, separators=SEPARATORS)
    if (place := table.find(INSTRUCTION_COLUMNS)) is not None:
        return [cell for batch in table.batches([place]) for cell in batch.columns[0] if cell]
    places = {name: place for name in table.header if name and (place := table.find([name])) is not None}
    rows = (row for batch in table.batches(list(places.values())) for row in zip(*batch.columns, strict=True))
    return [{name: cell for name, cell in zip(places, row, strict=True) if cell} for row in rows if any(row)]


class Journal:
    """One line of JSON for each finished task. A task that is in it is not run again."""

    def __init__(self, path: Path, address: str) -> None:
        self.path = path
        self.address = address
        self._earlier: dict[tuple[str, int], Record] = {}
        self._asked: Counter[str] = Counter()
        content = path.read_bytes() if path.exists() else b""
        # What follows the last line break is a line that an interruption cut short.
        *lines, self._cut = content.split(b"\n")
        for line in filter(None, lines):
            try:
                entry = json.loads(line)
                if entry["url"] == address:
                    self._earlier[_name(entry["task"]), entry["repeat"]] = entry["outcome"]
            except (ValueError, KeyError, TypeError):
                raise LeitaiError(f"{path} is not a journal of runs. Name another with --journal.") from None
        if self._cut and not b'{"url"'.startswith(self._cut[:6]):
            raise LeitaiError(f"{path} is not a journal of runs. Name another with --journal.")

    def recall(self, task: Task, wanted: str) -> Record | None:
        """The earlier outcome of the next task, if that got as far as wanted or pressed a button."""
        self._asked[_name(task)] += 1
        record = self._earlier.get((_name(task), self._asked[_name(task)]))
        return record if record and (record["status"] == wanted or record["pressed"]) else None

    def add(self, task: Task, record: Record) -> None:
        entry = {"url": self.address, "task": task, "repeat": self._asked[_name(task)], "outcome": record}
        with self.path.open("ab") as file:
            file.truncate(file.tell() - len(self._cut))
            file.write(json.dumps(entry, ensure_ascii=False).encode() + b"\n")
        self._cut = b""


def _name(task: Task) -> str:
    return json.dumps(task, sort_keys=True)


def as_csv(records: Sequence[Record]) -> str:
    """One line for each row of results, after the columns that say what was asked and how it went."""
    rows = [row for record in records for row in _csv_rows(record)]
    columns = list(dict.fromkeys([*CSV_COLUMNS, *(name for row in rows for name in row)]))
    text = io.StringIO()
    lines = [columns, *([row.get(name, "") for name in columns] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows([_as_text(cell) for cell in line] for line in lines)
    return text.getvalue()


def _csv_rows(record: Record) -> Iterable[dict[str, str]]:
    filled = json.dumps({one["key"]: one["value"] for one in record["filled"]}, ensure_ascii=False)
    remarks = "；".join(record["leftover"]), " ".join(record["problems"])
    lead = dict(zip(CSV_COLUMNS, (record["instruction"], record["status"], filled, *remarks), strict=True))
    table = record["table"] or {"columns": [], "rows": []}
    for cells in table["rows"] or [[]]:
        row = dict(lead)
        for place, cell in enumerate(cells):
            name = table["columns"][place] if place < len(table["columns"]) else ""
            row[name if name and name not in row else f"{name or 'column'}_{place + 1}"] = cell
        yield row


def _as_text(cell: str) -> str:
    """A page's text must not become a spreadsheet's formula."""
    is_number = re.fullmatch(r"[-+]?[\d,.]*%?", cell)
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) and not is_number else cell
