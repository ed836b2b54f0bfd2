"""Shows a Result in a terminal, in full, to someone who owns the data."""

import re

from rich.console import Console
from rich.table import Table
from rich.text import Text

from leitai.judge.result import Part, Result
from leitai.judge.verdict import Verdict

WORST_PARTS = 20
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str, style: str = "") -> Text:
    """A submission's text, unable to move the cursor or to be read as markup."""
    return Text(CONTROL_CHARACTERS.sub("", text), style)


def headline(result: Result) -> Text:
    colour = "green" if result.verdict is Verdict.OK else "red"
    facts = [] if result.score is None else [f"score {result.score:.6g}"]
    if result.tier:
        facts.append(f"tier {result.tier}")
    if result.public_score != result.score:
        facts.append(f"public score {result.public_score:.6g}")
    if result.seconds:
        facts.append(f"{result.seconds:.2f} s")
    if result.memory_mb:
        facts.append(f"{result.memory_mb:.0f} MB")
    return Text.assemble((result.verdict, f"bold {colour}"), "  ", " · ".join(facts))


def show_result(result: Result, *, every_part: bool = False) -> None:
    console = Console(highlight=False, soft_wrap=True)
    if result.log:
        console.rule("Log", align="left", style="dim")
        console.print(plain(result.log.rstrip("\n")))
        console.rule(style="dim")
    if result.parts:
        console.print(_breakdown(result.parts, every_part), soft_wrap=False)
        console.print()
    console.print(headline(result))
    if result.verdict is not Verdict.OK:
        console.print(plain(result.message))
    for name, value in result.metrics.items():
        console.print(plain(f"{name} = {value:.6g}", "dim"))


def _breakdown(parts: tuple[Part, ...], every_part: bool) -> Table:
    shown = list(parts)
    if len(parts) > WORST_PARTS and not every_part:
        shown = sorted(parts, key=lambda part: (not part.note, part.score or 0))[:WORST_PARTS]
    table = Table("Part", "Score", "Note", box=None, header_style="dim", pad_edge=False)
    table.columns[1].justify = "right"
    for part in shown:
        table.add_row(plain(part.name), "" if part.score is None else f"{part.score:.2f}", plain(part.note))
    if len(shown) < len(parts):
        table.add_row(
            "…", "", f"the lowest {len(shown)} of {len(parts):,}; --all lists every one", style="dim"
        )
    return table
