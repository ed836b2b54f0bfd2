"""What the client shows. Progress goes to standard error, and the site's text can never move the cursor."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TransferSpeedColumn
from rich.table import Table
from rich.text import Text

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(value: object, style: str = "") -> Text:
    match value:
        case None:
            text = "-"
        case float():
            text = f"{value:.6g}"
        case [float() as low, float() as high]:
            text = f"{low:.4g} to {high:.4g}"
        case list():
            text = ", ".join(map(str, value))
        case _:
            text = str(value)
    return Text(CONTROL_CHARACTERS.sub("", text), style)


def transfer_bar() -> Progress:
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        DownloadColumn(),
        TransferSpeedColumn(),
    )
    return Progress(*columns, console=console, disable=not console.is_terminal)


@contextmanager
def waiting_line() -> Iterator[Callable[[str], None]]:
    """A spinner in a terminal. Elsewhere, one line each time that the state changes."""
    console, said = Console(stderr=True, highlight=False), [""]

    def note(state: str) -> None:
        if state != said[0]:
            said[0] = state
            console.print(plain(state))

    if console.is_terminal:
        with console.status("") as status:
            yield lambda state: status.update(plain(state))
    else:
        yield note


def show_table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], when_empty: str) -> None:
    table = Table(*(name.replace("_", " ").capitalize() for name in columns), box=None, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(plain(row.get(name)) for name in columns))
    Console().print(table if rows else when_empty)


def show_report(report: Mapping[str, Any]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    if report["cancelled"]:
        console.print("It was cancelled before it ran.")
        return
    run = report["run"] or {}
    if run.get("log"):
        console.rule("Log", align="left", style="dim")
        console.print(plain(run["log"].rstrip("\n")))
        console.rule(style="dim")
    facts = [] if report["score"] is None else [f"score {report['score']:.6g}"]
    facts += [f"tier {report['tier']}"] if report["tier"] else []
    facts += [f"{run['seconds']:.2f} s", f"{run['memory_mb']:.0f} MB"] if run.get("seconds") else []
    scored = report["verdict"] == "OK"
    console.print(plain(report["verdict"], "bold green" if scored else "bold red"), plain(" · ".join(facts)))
    if not scored:
        console.print(plain(f"{report['message']} {run.get('detail', '')}".strip()))
