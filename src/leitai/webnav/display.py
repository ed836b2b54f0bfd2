"""Shows outcomes and controls in a terminal. A page's text is never read as markup or as escape codes."""

import re
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from leitai.webnav.batch import Record
from leitai.webnav.controls import Control, Kind

SHOWN_ROWS = 20
SHOWN_OPTIONS = 12
STATUS_COLOURS = {"submitted": "green", "filled": "cyan", "stopped": "red"}


def _text(words: object, style: str = "") -> Text:
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(words)), style)


def _grid(*columns: str) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, show_header=any(columns))
    for column in columns:
        grid.add_column(_text(column), overflow="fold")
    return grid


def show_outcome(console: Console, record: Record) -> None:
    status = record["status"]
    console.print(_text(status, f"bold {STATUS_COLOURS[status]}"), _text(record["instruction"]))
    for filled in record["filled"]:
        value = filled["value"]
        if isinstance(value, bool):
            name, value = filled["group"] or filled["type"], ("" if value else "not ") + filled["key"]
        else:
            name, value = filled["key"], value if isinstance(value, str) else "、".join(value)
        console.print(_text(f"  {name}:", "dim"), _text(value))
    for remark in (*(f"No control fits “{part}”." for part in record["leftover"]), *record["problems"]):
        console.print(_text(f"  {remark}", "red"))
    for dialog in record["dialogs"]:
        console.print(_text(f"  Dismissed {dialog}", "yellow"))
    if record["pressed"]:
        console.print(_text(f"  Pressed {record['pressed']} after {record['seconds']:.1f} s.", "dim"))
    if record["table"] and record["table"]["rows"]:
        _show_results(console, record["table"]["columns"], record["table"]["rows"])


def _show_results(console: Console, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    grid = _grid(*columns)
    for row in rows[:SHOWN_ROWS]:
        grid.add_row(*map(_text, row))
    console.print("", grid)
    if len(rows) > SHOWN_ROWS:
        console.print(f"and {len(rows) - SHOWN_ROWS} more rows, which --json and --csv give", style="dim")


def show_controls(console: Console, controls: Sequence[Control]) -> None:
    grid = _grid("#", "Type", "Key", "State", "Details")
    for number, control in enumerate(controls, 1):
        state = "disabled" if control.disabled else "on" if control.checked else control.value
        grid.add_row(*map(_text, (number, control.kind.value, control.key, state, _details(control))))
    console.print(grid if controls else "The page shows no controls.")


def _details(control: Control) -> str:
    options = ["/".join(path) for path in control.option_paths()]
    more = f" and {len(options) - SHOWN_OPTIONS} more" if len(options) > SHOWN_OPTIONS else ""
    details = (
        control.purpose,
        control.group != control.caption and control.group and f"in {control.group}",
        control.multiple and "several",
        control.searchable and control.kind is Kind.SELECT and "searchable",
        control.date_format,
        control.unit,
        "、".join(options[:SHOWN_OPTIONS]) + more,
    )
    return ", ".join(str(detail) for detail in details if detail)
