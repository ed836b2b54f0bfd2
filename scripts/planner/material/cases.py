"""Free-spoken instructions with what each should set, and how a plan fares on one.

A form is `= ` and its controls, parted by ` ; `, each as `KIND caption option...`. The ends of a range are
`caption_1` and `caption_2`. A case is `instruction => key=value...`, or `instruction => warn` when the form
cannot do what is asked. Today is 2023-03-15.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from leitai.webnav.controls import Control, Kind, Plan
from leitai.webnav.planner.habits.forms import option_tree

_BOXES = {"text": Kind.TEXT, "number": Kind.TEXT, "day": Kind.DATE}
_LISTS = {"select": Kind.SELECT, "selects": Kind.SELECT, "tree": Kind.TREE}


@dataclass(frozen=True)
class Case:
    instruction: str
    controls: tuple[Control, ...]
    expected: frozenset[str] | None
    """None when the right answer is a warning."""

    def outcome(self, plan: Plan) -> str:
        if plan.leftover or plan.doubts:
            return "warned" if self.expected else "right"
        return "right" if settings(plan) == self.expected else "wrong"


def read_cases(path: Path) -> Iterator[Case]:
    for block in re.split("^= ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        form, *lines = block.strip().splitlines()
        controls = tuple(control for spec in form.split(" ; ") for control in _controls(*spec.split()))
        for line in lines:
            instruction, expected = line.split(" => ")
            yield Case(instruction, controls, None if expected == "warn" else frozenset(expected.split()))


def settings(plan: Plan) -> frozenset[str]:
    """A plan as key=value, as a case spells it."""
    found = set()
    for step in plan.steps:
        control = step.control
        if control.group:
            values = [control.caption if step.checked else f"不{control.caption}"]
        elif control.kind is Kind.CHECKBOX:
            values = ["是" if step.checked else "否"]
        else:
            values = ["/".join(path) for path in step.options] or [step.text.replace(" ", "_")]
        found |= {f"{control.group or control.id}={value}" for value in values}
    return frozenset(found)


def _controls(kind: str, name: str, *options: str) -> list[Control]:
    caption, _, placeholder = name.partition("/")
    if kind in _BOXES:
        return [Control(caption, _BOXES[kind], caption, placeholder=placeholder, numeric=kind == "number")]
    if kind in _LISTS:
        paths = [tuple(option.split("/")) for option in options]
        return [
            Control(caption, _LISTS[kind], caption, options=option_tree(paths), multiple=kind == "selects")
        ]
    if kind in ("days", "span"):
        box, lower, upper = Kind.DATE if kind == "days" else Kind.TEXT, f"{name}_1", f"{name}_2"
        return [Control(lower, box, name, range_end=upper), Control(upper, box, name, range_start=lower)]
    if kind == "check":
        return [Control(name, Kind.CHECKBOX, name)]
    one = Kind.RADIO if kind == "radio" else Kind.CHECKBOX
    return [Control(f"{name}:{option}", one, option, group=name, group_id=name) for option in options]
