"""Runs a label's operations in the browser, and keeps a screenshot of each step for a report."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment
from playwright.sync_api import Page

from leitai.errors import LeitaiError
from leitai.webnav.controls import Step
from leitai.webnav.formats import Label, Operation, SiteLabels
from leitai.webnav.labels import LabelPlanning
from leitai.webnav.navigator import carry_out
from leitai.webnav.outcome import Filled, Outcome, Status
from leitai.webnav.page import Focus

PICTURE_QUALITY = 70


def replay(
    page: Page,
    operations: Sequence[Operation],
    *,
    instruction: str = "",
    press: str | None = None,
    on_step: Callable[[Step], None] | None = None,
) -> Outcome:
    """Carry out a label in whatever order the page needs, and press search."""
    planning = LabelPlanning(operations)
    asked = Outcome(
        instruction or " ".join(operation.key for operation in operations), date.today(), Status.STOPPED
    )
    focus = Focus(
        " ".join(f"{operation.key} {operation.value}" for operation in operations), names_fields=True
    )
    return carry_out(page, planning, asked, True, press, on_step, focus)


def labels_of(
    sites: Sequence[SiteLabels], name: str | None, title: str, numbers: Sequence[int]
) -> list[Label]:
    """The labels of the site that is named, or the only site, or the one in the page's title."""
    names = list(dict.fromkeys(site.site for site in sites))
    meant = [name] if name else names if len(names) == 1 else [one for one in names if one in title]
    labels = [label for site in sites if [site.site] == meant for label in site.labels]
    if not labels:
        raise LeitaiError(f"No labels fit this page. Pass --site with one of: {'、'.join(names) or 'none'}.")
    if max(numbers, default=0) > len(labels):
        raise LeitaiError(f"There is no label {max(numbers)}: {meant[0]} has {len(labels)}.")
    return [labels[number - 1] for number in numbers] or labels


@dataclass(frozen=True)
class Chapter:
    """One label's replay."""

    outcome: Outcome
    shots: tuple[tuple[str, str], ...]
    """For each step, a caption and a JPEG in base 64."""


def replay_chapter(page: Page, label: Label, *, press: str | None, pictures: bool, pause: float) -> Chapter:
    """Replay for people to follow: with a picture after each step, or a pause of some seconds."""
    shots = []

    def show(caption: str) -> None:
        if pictures:
            shots.append(
                (caption, base64.b64encode(page.screenshot(type="jpeg", quality=PICTURE_QUALITY)).decode())
            )
        page.wait_for_timeout(pause * 1000)

    def after(step: Step) -> None:
        show(f"Press {step.control.caption}" if step.control.purpose else str(Filled.by(step)))

    show("The page as it opened")
    outcome = replay(page, label.operations, instruction=label.instruction, press=press, on_step=after)
    if not outcome.ok:
        show("Where it stopped")
    return Chapter(outcome, tuple(shots))


def write_report(path: Path, address: str, chapters: Sequence[Chapter]) -> None:
    """One file that needs nothing else."""
    source = (files(__package__) / "replay_report.html").read_text(encoding="utf-8")
    report = Environment(autoescape=True).from_string(source)
    path.write_text(report.render(address=address, chapters=chapters), encoding="utf-8")
