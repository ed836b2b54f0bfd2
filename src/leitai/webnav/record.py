"""Watches a person fill a form, and turns what they did into a label.

The label comes from the form as it stands when they press search, so a corrected slip leaves no trace.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page

from leitai.webnav.controls import Control, Kind, OptionPath, Purpose, Step
from leitai.webnav.formats import Label, NodeType, Operation, SiteLabels, read_labels, write_labels
from leitai.webnav.labels import operations_of
from leitai.webnav.page import Form
from leitai.webnav.page.dropdown import shows
from leitai.webnav.page.moments import iso_of
from leitai.webnav.page.naming import UPPER_END
from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import WORLD_NAME, GoneError
from leitai.webnav.submitting import finishing_search, is_named

BINDING = "leitaiReport"
POLL_MS = 150


class Recorder:
    """Reads the page first, to know its dropdowns and trees, and then leaves it to the person."""

    def __init__(self, page: Page, press: str | None = None) -> None:
        self.page = page
        self.press = press
        self.form = Form(page)
        self._as_found = {control.id: control for control in self.form.read(thorough=True)}
        self.form.fold()
        self.form.session.leaves_dialogs = True
        self._reports: list[dict[str, Any]] = []
        self._clicked: dict[str, list[str]] = {}
        """For each control that was touched, the texts clicked since, which may be its options."""
        self._last_list = ""
        self._buttons = dict.fromkeys(self.form.reading.closed_notices, Purpose.DISMISS)
        self._controls: dict[str, Control] = {}
        for world in self.form.session.worlds:
            world.devtools.on("Runtime.bindingCalled", lambda call, world=world: self._hear(call, world))
            world.devtools.send("Runtime.enable")
            world.devtools.send("Runtime.addBinding", {"name": BINDING, "executionContextName": WORLD_NAME})
        self._listen()

    def _hear(self, call: dict[str, Any], world: Any) -> None:
        report = json.loads(call["payload"])
        report["controls"] = [Sighting.of(self.form.session, world, facts) for facts in report["controls"]]
        self._reports.append(report)

    def _listen(self) -> None:
        for world in self.form.session.worlds:
            with suppress(GoneError):
                world.call("startRecording")

    def next_label(self, instruction: str) -> Label | None:
        """Wait for the person to press search. None if they close the page instead."""
        with self.form:
            while True:
                while self._reports:
                    if button := self._take(self._reports.pop(0)):
                        return Label(instruction, self._operations(button))
                try:
                    self.page.wait_for_timeout(POLL_MS)
                except Error:
                    if not self._reports:
                        return None
                self._listen()

    def _take(self, report: dict[str, Any]) -> Control | None:
        """Note one thing that the person did. Gives the button, if that finished the form."""
        if report["controls"]:
            self._controls = {control.id: control for control in self.form.reading.named(report["controls"])}
            self._as_found = self._controls | self._as_found
        control = (
            next((c for key, c in self._controls.items() if key.endswith(report["id"])), None)
            if report["id"]
            else None
        )
        if report["event"] == "keydown":
            return (
                finishing_search(list(self._controls.values()))
                if control and control.kind is Kind.TEXT and not self.press
                else None
            )
        if control and control.purpose and report["event"] == "click":
            if is_named(control, self.press) if self.press else control.purpose is Purpose.SEARCH:
                return control
            if control.purpose in (Purpose.TAB, Purpose.UNFOLD, Purpose.DISMISS):
                self._buttons[control.key] = control.purpose
        if control and not control.purpose:
            self._clicked.setdefault(control.id, [])
            if report["event"] == "input":
                self._as_found[control.id] = replace(self._as_found[control.id], value="")
        if control and control.kind in (Kind.SELECT, Kind.TREE):
            self._last_list = control.id
        if self._last_list and report["event"] == "pointerdown":
            self._clicked[self._last_list].append(report["text"])
        return None

    def _operations(self, button: Control) -> tuple[Operation, ...]:
        # A tab counts only if it is still the current one. The rows of an open list can pass for tabs.
        current = {one.key for one in self._controls.values() if one.purpose is Purpose.TAB and one.checked}
        kept = (key for key, purpose in self._buttons.items() if purpose is not Purpose.TAB or key in current)
        pressed = [button.key, *kept]
        operations = [Operation.on(key, NodeType.BUTTON) for key in pressed]
        for control in self._controls.values():
            if not control.purpose and (step := self._step(control)):
                operations += operations_of(step)
        first: dict[str, Operation] = {}
        for operation in operations:
            first.setdefault(operation.key, operation)
        return tuple(first.values())

    def _step(self, control: Control) -> Step | None:
        before = self._as_found[control.id]
        touched = control.id.removesuffix(UPPER_END) in self._clicked
        if control.kind is Kind.CHECKBOX:
            return Step(control) if control.checked != before.checked else None
        if control.kind is Kind.RADIO:
            return Step(control) if control.checked and touched else None
        if not touched and control.value == before.value:
            return None
        if control.kind in (Kind.SELECT, Kind.TREE) and not iso_of(control.value):
            paths = self._chosen(control)
            kind = Kind.TREE if any(len(path) > 1 for path in paths) else control.kind
            return Step(replace(control, kind=kind), options=paths) if paths else None
        if control.kind is not Kind.TEXT and (moment := iso_of(control.value)):
            return Step(replace(control, kind=Kind.DATE), text=moment)
        return Step(control, text=control.value) if control.value and control.value != before.value else None

    def _chosen(self, control: Control) -> tuple[OptionPath, ...]:
        """The options that the face shows, or the last that was clicked where the face never changes."""
        values, clicked = control.value.split("、"), self._clicked.get(control.id, [])
        paths = list(control.option_paths())
        shown = [path for path in paths if shows(values, path[-1])]
        if not shown and control.value:
            return tuple(tuple(re.split(r"\s+/\s+", value)) for value in values)
        picked = (
            shown
            or [path for text in clicked for path in paths if path[-1] == text][
                0 if control.multiple else -1 :
            ]
        )
        leaves = [path for path in picked if not any(other[: len(path)] == path != other for other in picked)]
        # Of two leaves with one name, the one meant is under the branches that were opened.
        best = {
            path[-1]: path
            for path in sorted(
                leaves,
                key=lambda path: sum(
                    text in (*clicked, *re.split(r"\s*/\s*", control.value)) for text in path
                ),
            )
        }
        return tuple(best.values())


def save_label(path: Path, site: str, label: Label, today: date) -> None:
    """Add to a file of labels, replacing it in one move so that an interruption loses nothing."""
    sites = read_labels(path) if path.exists() else []
    place = next((at for at, one in enumerate(sites) if (one.site, one.today) == (site, today)), len(sites))
    earlier = sites[place].labels if place < len(sites) else ()
    sites[place : place + 1] = [SiteLabels(site, (*earlier, label), today)]
    draft = path.with_name(f".{path.name}")
    write_labels(draft, sites)
    draft.replace(path)
