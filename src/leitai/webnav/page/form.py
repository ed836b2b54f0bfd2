"""A live page as a form: read its controls, set them, press its buttons and take its results."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Self

from playwright.sync_api import Page

from leitai.webnav.controls import Control, Kind, Step
from leitai.webnav.outcome import Table
from leitai.webnav.page.datebox import DateEntry
from leitai.webnav.page.dropdown import choose
from leitai.webnav.page.folds import Folds
from leitai.webnav.page.moments import Moment
from leitai.webnav.page.naming import UPPER_END, controls_of
from leitai.webnav.page.probe import Findings, at_sight, needs_opening, probe
from leitai.webnav.page.session import REQUEST_SECONDS, ActionError, PageDialog, Session
from leitai.webnav.page.sighting import Scene, Sighting, State, look
from leitai.webnav.page.textbox import write
from leitai.webnav.page.world import GoneError

QUICK_SECONDS = 0.4
THOROUGH_SECONDS = 8.0
"""How long one tree or long list is explored."""
MOST_NOTICES = 4
FLIPPING_WAYS = range(3)
SEARCH_SECONDS = 15.0
LATE_FORM_SECONDS = 4.0


class Form:
    """While it is open, the page's dialogs are dismissed and noted. Close it, or use it in a `with`."""

    def __init__(self, page: Page) -> None:
        self.session = Session(page)
        self.folds = Folds(self._look)
        self.closed_notices: list[str] = []
        """The captions of the buttons that closed notices."""
        self._scene = Scene()
        self._sightings: dict[str, Sighting] = {}
        self._findings: dict[str, Findings] = {}
        self._stale: set[str] = set()
        self._settled: dict[str, State] = {}
        self._dates: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.session.close()

    @property
    def dialogs(self) -> list[PageDialog]:
        return self.session.dialogs

    def read(self, *, options: bool = True, hint: str = "", thorough: bool = False) -> list[Control]:
        """The page's controls. With `options=False` it only looks.

        Otherwise it closes notices, opens folded sections and leaves them open, and opens and closes each
        dropdown that it has not read yet. A large tree is read first where it agrees with the `hint`.
        """
        scene: Scene | None = self._close_notices(self._look()) if options else self._look()
        while options and scene is not None:
            self._probe(scene, hint, thorough)
            scene = self.folds.open_next(scene)
        # What a fold hides for now is still part of the form.
        folded = {key for fold in self.folds.opened if self._is_present(fold.button) for key in fold.revealed}
        folded |= {
            key
            for fold in self.folds.opened
            if fold.revealed & set(self._scene.sightings)
            for key in fold.replaced
        }
        away = [key for key in self._sightings if key in folded and key not in self._scene.sightings]
        return self.named([self._sightings[key] for key in (*self._scene.sightings, *away)])

    def named(self, fields: Sequence[Sighting]) -> list[Control]:
        """Sightings as controls, with all that opening them has shown so far."""
        return controls_of((self._as_found(field), self._findings_of(field)) for field in fields)

    def _is_present(self, button: Sighting) -> bool:
        return button.page_id in self._scene.sightings or any(
            button.page_id in fold.replaced for fold in self.folds.opened
        )

    def _look(self) -> Scene:
        self._scene = look(self.session)
        self._sightings |= self._scene.sightings
        return self._scene

    def _close_notices(self, scene: Scene) -> Scene:
        for _ in range(MOST_NOTICES):
            if (closer := scene.notice_closer) is None or (self.folds.opened and self.closed_notices):
                break
            with suppress(GoneError), self.session.guarded(closer.world):
                closer.call("press")
                closer.settle(timers=True)
            self.closed_notices.append(closer.caption)
            scene = self._look()
        return scene

    def _probe(self, scene: Scene, hint: str, thorough: bool) -> None:
        for key, field in scene.sightings.items():
            known = self._findings.get(key)
            due = known is None or key in self._stale or (thorough and not known.complete)
            if not due or not needs_opening(field):
                continue
            self._stale.discard(key)
            # The two ends of one widget open the same calendar.
            if field.shares_frame and field.qualified(field.range_start) in self._findings:
                self._findings[key] = self._findings[field.qualified(field.range_start)]
                continue
            with suppress(GoneError):
                found = probe(field, hint, THOROUGH_SECONDS if thorough else QUICK_SECONDS)
                self._findings[key] = replace(found, prompt=known.prompt) if known else found

    def _findings_of(self, field: Sighting) -> Findings:
        opened = field.page_id in self._findings and len(field.options) <= 1
        return self._findings[field.page_id] if opened else at_sight(field)

    def _as_found(self, field: Sighting) -> Sighting:
        return replace(field, purpose="search") if field.page_id in self.folds.searches else field

    def await_controls(self) -> None:
        """Give a page that draws its form late a moment to do so."""
        deadline = time.monotonic() + LATE_FORM_SECONDS
        while time.monotonic() < deadline and all(
            one.family == "button" for one in self._look().sightings.values()
        ):
            self.session.settle(self.session.top)

    def forget_options(self, controls: Collection[Control]) -> None:
        """Have the next reading open these dropdowns again, since what they offer may have changed."""
        self._stale.update(control.id for control in controls)

    def is_on_show(self, control: Control) -> bool:
        return control.id.removesuffix(UPPER_END) in self._scene.sightings

    def is_partly_read(self) -> bool:
        return not all(findings.complete for findings in self._findings.values())

    def fold(self, keep: Collection[Control] = ()) -> None:
        """Fold up again the sections that reading opened, except those that hold some controls."""
        with suppress(GoneError):
            self.folds.close(self._scene, {control.id.removesuffix(UPPER_END) for control in keep})

    def apply(self, step: Step) -> None:
        """Put a control in a state, or raise `ActionError` to say why it would not go."""
        control = step.control
        if control.purpose is not None and self._sighting(control.id).family != "choice":
            self.press(control)
            return
        with self._acting_on(control) as field:
            if field.state_now().disabled and not field.until(lambda: not field.state_now().disabled):
                raise ActionError("it is disabled")
            if control.kind is Kind.DATE:
                self._set_date(field, step)
            elif control.kind is Kind.TEXT:
                write(field, step.text)
            elif control.kind in (Kind.SELECT, Kind.TREE):
                if choose(field, step.options, multiple=control.multiple) and field.page_id in self._findings:
                    self._findings[field.page_id] = replace(self._findings[field.page_id], multiple=True)
            else:
                self._flip(field, step.checked)
            with suppress(GoneError):
                self._settled[field.page_id] = field.state_now()

    def still_holds(self, control: Control) -> bool:
        """Whether a control is as `apply` left it, after all that was done since."""
        key = control.id.removesuffix(UPPER_END)
        if key not in self._settled:
            return True
        try:
            now, then = self._sighting(key).state_now(), self._settled[key]
        except GoneError:
            return False
        return key not in self._scene.sightings or (now.values, now.checked) == (then.values, then.checked)

    def _set_date(self, field: Sighting, step: Step) -> None:
        control = step.control
        if not step.text:
            choose(field, [], multiple=False) if not field.editable else write(field, "")
            return
        self._dates[control.id] = step.text
        ends = [control.range_start or control.id, control.range_end or control.id]
        if ends[0] == ends[1] or not (field.shares_frame or ends[1].endswith(UPPER_END)):
            moment = Moment.parse(step.text, closes_range=bool(control.range_start))
            DateEntry([field], [moment], control.date_format).run()
        elif all(end in self._dates for end in ends):
            boxes = [self._sighting(end) for end in ends if not end.endswith(UPPER_END)]
            moments = [Moment.parse(self._dates[end], closes_range=end == ends[1]) for end in ends]
            DateEntry(boxes, moments, control.date_format).run()
            self._settled |= {box.page_id: box.state_now() for box in boxes}

    def finish_range(self, control: Control) -> None:
        """A widget for a range is set when both ends are known. This tries one end that came alone."""
        partner = control.range_start or control.range_end
        field = self._sighting(control.id)
        if control.id not in self._dates or not partner or partner in self._dates:
            return
        if field.shares_frame or UPPER_END in control.id + partner:
            with self._acting_on(control):
                try:
                    DateEntry([field], [Moment.parse(self._dates[control.id])], control.date_format).run()
                except ActionError:
                    raise ActionError("it takes only a range with both ends") from None
                self._settled[field.page_id] = field.state_now()

    def _flip(self, field: Sighting, checked: bool) -> None:
        def took() -> bool:
            try:
                return field.state_now().checked == checked
            except GoneError:
                return False

        if took():
            return
        for way in FLIPPING_WAYS:
            if field.call("flip", way):
                field.settle()
                if took() or field.until(took):
                    return
                # A row of choices is clicked once: it may have taken the click without showing it.
                if field.family == "choice":
                    break
        raise ActionError("it did not switch " + ("on" if checked else "off"))

    def press(self, control: Control, *, wait: bool = True) -> None:
        """Press a button or a link, and wait until the page has answered."""
        with self._acting_on(control) as button:
            if button.state_now().disabled:
                raise ActionError("it is disabled")
            button.world.call("expectResults")
            if not button.use_mouse(click=True):
                button.call("press")
        if wait:
            self.await_answer(control)

    def await_answer(self, control: Control) -> None:
        """Wait for the requests and timers that working a control set off."""
        patience = SEARCH_SECONDS if control.purpose else REQUEST_SECONDS
        self.session.settle(self._sighting(control.id).world, timers=True, patience=patience)

    def refusal(self, button: Control) -> str:
        """What the browser's own validation said, if it kept the form from being sent."""
        with suppress(GoneError):
            return str(self._sighting(button.id).world.call("refusal"))
        return ""

    def results(self) -> Table | None:
        """The largest table on the page, or in the tab that the last action opened."""
        if tab := self.session.newest_tab():
            with Form(tab) as other:
                other.session.settle(other.session.top)
                return other.results()
        with suppress(GoneError):
            self._look()
        tables = []
        for world in self.session.worlds:
            with suppress(GoneError):
                if found := world.call("results"):
                    tables.append(Table(tuple(found["columns"]), tuple(map(tuple, found["rows"]))))
        return max(tables, key=lambda table: len(table.rows), default=None)

    def closeness(self, buttons: Sequence[Control], fields: Sequence[Control]) -> list[list[int]]:
        """For each button, how closely it belongs with each field: the depth of their common ancestor."""
        boxes = [self._sighting(field.id) for field in fields]
        table = []
        for button in (self._sighting(button.id) for button in buttons):
            local = [box.id for box in boxes if box.world is button.world]
            depths = iter(button.call("closeness", local))
            table.append([next(depths) if box.world is button.world else 0 for box in boxes])
        return table

    def rectangle(self, control: Control) -> tuple[float, float, float, float]:
        """Left, top, width and height in the window, at the last reading."""
        field = self._sighting(control.id)
        (x, y), (left, top, width, height) = field.world.origin(), field.rect
        return x + left, y + top, width, height

    def _sighting(self, control_id: str) -> Sighting:
        key = control_id.removesuffix(UPPER_END)
        if key not in self._sightings and key not in self._look().sightings:
            raise ActionError("The control is not on this page.")
        return self._sightings[key]

    @contextmanager
    def _acting_on(self, control: Control) -> Iterator[Sighting]:
        key = control.id.removesuffix(UPPER_END)
        try:
            if key not in self._scene.sightings:
                self.folds.reach(key, self._look())
            yield self._sighting(key)
        except GoneError:
            raise ActionError(f"{control.key or control.caption}: it is no longer on the page.") from None
        except ActionError as error:
            raise ActionError(f"{control.key or control.caption}: {str(error).rstrip('.。')}.") from None
