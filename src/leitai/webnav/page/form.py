"""A live page as a form: read its controls, set them, press its buttons and take its results."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

from playwright.sync_api import Page

from leitai.webnav.controls import Control, Kind, Purpose, Step
from leitai.webnav.outcome import Table
from leitai.webnav.page.datebox import DateEntry
from leitai.webnav.page.dropdown import choose
from leitai.webnav.page.moments import Moment, iso_of
from leitai.webnav.page.naming import UPPER_END
from leitai.webnav.page.objections import Press, objections_to
from leitai.webnav.page.reading import Focus, Reading
from leitai.webnav.page.scale import set_scale
from leitai.webnav.page.session import REQUEST_SECONDS, PageDialog, Session
from leitai.webnav.page.sighting import Sighting, State
from leitai.webnav.page.textbox import write
from leitai.webnav.page.toggle import switch
from leitai.webnav.page.world import ActionError, GoneError

SEARCH_SECONDS = 15.0


class OpenRangeError(ActionError):
    """One widget for a whole range was given only one end."""


def _key(control_id: str) -> str:
    return control_id.removesuffix(UPPER_END)


class Form:
    """While it is open, the page's dialogs are dismissed and noted. Close it, or use it in a `with`."""

    def __init__(self, page: Page) -> None:
        self.session = Session(page)
        self.reading = Reading(self.session)
        self._settled: dict[str, State] = {}
        self._dates: dict[str, str] = {}
        self._press: Press | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.session.close()

    @property
    def dialogs(self) -> list[PageDialog]:
        return self.session.dialogs

    @property
    def pressed(self) -> str:
        """The caption of the last button that was pressed."""
        return self._press.button.caption if self._press else ""

    def read(
        self, *, options: bool = True, focus: Focus | None = None, thorough: bool = False
    ) -> list[Control]:
        """The page's controls. With `options=False` it only looks.

        Otherwise it closes notices, opens folded sections and leaves them open, and opens and closes each
        dropdown that it has not read yet. Only a `thorough` reading goes through a large tree.
        """
        try:
            if options:
                self.reading.explore(focus or Focus(), thorough=thorough)
            else:
                self.reading.look()
        except GoneError:
            raise ActionError("The page went away while it was being read. Let it finish loading.") from None
        return self.reading.controls()

    def is_on_show(self, control: Control) -> bool:
        return _key(control.id) in self.reading.scene.sightings

    def fold(self, keep: Collection[Control] = ()) -> None:
        """Fold up again the sections that reading opened, except those that hold some controls."""
        with suppress(GoneError):
            self.reading.folds.close(self.reading.scene, {_key(control.id) for control in keep})

    def apply(self, step: Step) -> None:
        """Put a control in a state, or raise `ActionError` to say why it would not go."""
        control = step.control
        if control.purpose not in (None, Purpose.TAB):
            self.press(control)
            return
        with self._acting_on(control) as field:
            if field.state_now().disabled and not field.until(lambda: not field.state_now().disabled):
                raise ActionError("it is disabled")
            if control.kind is Kind.DATE and step.text:
                self._set_date(field, step)
            elif field.family in ("slider", "rating"):
                set_scale(field, step.text)
            elif control.kind in (Kind.TEXT, Kind.DATE):
                if control.kind is Kind.TEXT:
                    self.reading.keep_as_text(field)
                write(field, step.text)
            elif control.kind in (Kind.SELECT, Kind.TREE):
                choose(
                    field,
                    step.options,
                    control.multiple,
                    lambda lesson: self.reading.learn(control.id, lesson),
                )
            else:
                switch(field, step.checked)
                if control.purpose is Purpose.TAB and self.reading.folds.opened:
                    self.reading.folds.forget_shut(self.reading.look())
            with suppress(GoneError):
                self._settled[field.page_id] = field.state_now()

    def try_tab(self, tab: Control) -> None:
        """Go to a tab that nobody named. What only looks like one may not lead off the page."""
        with suppress(GoneError), self.session.guarded(self._field(tab).world):
            self.apply(Step(tab))

    def check(self, control: Control) -> None:
        """Raise `ActionError` unless a control is as `apply` left it, after all that was done since."""
        if not self.is_on_show(control):
            return
        with self._acting_on(control) as field:
            self._finish_range(field, control)
            now, then = field.state_now(), self._settled.get(field.page_id)
            if then and (now.values, now.checked) != (then.values, then.checked):
                raise ActionError("it lost its value when another field was set")

    def _set_date(self, field: Sighting, step: Step) -> None:
        """One widget for a whole range is set once both ends are known."""
        control = step.control
        self._dates[control.id] = step.text
        ends = [control.range_start or control.id, control.range_end or control.id]
        if not self._is_joint(field, control):
            moment = Moment.parse(step.text, closes_range=bool(control.range_start))
            DateEntry([field], [moment], control.date_format, self.reading.learn_calendar).run()
        elif all(end in self._dates for end in ends):
            boxes = [self.reading.sighting(end) for end in ends if not end.endswith(UPPER_END)]
            moments = [Moment.parse(self._dates[end], closes_range=end == ends[1]) for end in ends]
            DateEntry(boxes, moments, control.date_format, self.reading.learn_calendar).run()
            self._settled |= {box.page_id: box.state_now() for box in boxes}

    @staticmethod
    def _is_joint(field: Sighting, control: Control) -> bool:
        return field.shares_frame or control.id.endswith(UPPER_END) or control.range_end.endswith(UPPER_END)

    def _finish_range(self, field: Sighting, control: Control) -> None:
        """Try an end that came alone. A widget that holds a range already keeps its other end."""
        partner = control.range_start or control.range_end
        if control.id not in self._dates or partner in self._dates or not self._is_joint(field, control):
            return
        other = next(one for one in self.reading.controls() if one.id == partner)
        if kept := iso_of(other.value):
            self._set_date(self.reading.sighting(_key(partner)), Step(other, kept))
            return
        moment = Moment.parse(self._dates[control.id], closes_range=bool(control.range_start))
        if (
            UPPER_END in control.id + partner
            or not DateEntry([field], [moment], control.date_format).attempt()
        ):
            raise OpenRangeError("it takes only a range with both ends")
        self._settled[field.page_id] = field.state_now()

    def press(self, control: Control, *, wait: bool = True) -> None:
        """Press a button or a link with the real mouse, and wait until the page has answered."""
        with self._acting_on(control) as button:
            if button.state_now().disabled:
                raise ActionError("it is disabled")
            button.world.call("expectResults")
            self._press = Press(button, self.session.requests_made, len(self.dialogs))
            if not button.use_mouse(click=True):
                button.call("press")
        if wait:
            self.await_answer(control)

    def await_answer(self, control: Control) -> None:
        """Wait for the requests and timers that working a control set off."""
        patience = SEARCH_SECONDS if control.purpose else REQUEST_SECONDS
        self.session.settle(self._field(control).world, timers=True, patience=patience)

    def refusal(self, button: Control) -> str:
        """What the browser's own validation said, if it kept the form from being sent."""
        with suppress(GoneError):
            return str(self._field(button).world.call("refusal"))
        return ""

    def rejection(self) -> str:
        """What the page's own validation said to the last press."""
        return self._press.rejection() if self._press else ""

    def objections(self, controls: Collection[Control]) -> list[str]:
        """What the page's own validation says beside some fields."""
        return objections_to([self._field(control) for control in controls])

    def results(self) -> Table | None:
        """The largest table on the page, or in the tab that the last action opened."""
        if tab := self.session.newest_tab():
            with Form(tab) as other:
                other.session.settle(other.session.top)
                return other.results()
        if len(self.session.page.frames) > 1:
            with suppress(GoneError):
                self.reading.look()
        tables = []
        for world in self.session.worlds:
            with suppress(GoneError):
                if found := world.call("results"):
                    tables.append(Table(tuple(found["columns"]), tuple(map(tuple, found["rows"]))))
        return max(tables, key=lambda table: len(table.rows), default=None)

    def closeness(self, buttons: Sequence[Control], fields: Sequence[Control]) -> list[list[int]]:
        """For each button, how closely it belongs with each field: the depth of their common ancestor."""
        rows = [self._field(button) for button in buttons]
        columns = [self._field(field) for field in fields]
        depths: dict[tuple[object, str, str], int] = {}
        for world in {button.world for button in rows}:
            ids = [[one.id for one in line if one.world is world] for line in (rows, columns)]
            with suppress(GoneError):
                for button, row in zip(ids[0], world.call("closeness", *ids), strict=True):
                    depths |= {
                        (world, button, field): depth for field, depth in zip(ids[1], row, strict=True)
                    }
        return [
            [
                depths.get((row.world, row.id, column.id), 0) if row.world is column.world else 0
                for column in columns
            ]
            for row in rows
        ]

    def rectangle(self, control: Control) -> tuple[float, float, float, float]:
        """Left, top, width and height in the window, at the last reading."""
        field = self._field(control)
        (x, y), (left, top, width, height) = field.world.origin(), field.rect
        return x + left, y + top, width, height

    def _field(self, control: Control) -> Sighting:
        return self.reading.sighting(_key(control.id))

    @contextmanager
    def _acting_on(self, control: Control) -> Iterator[Sighting]:
        try:
            if not self.is_on_show(control):
                self.reading.folds.reach(_key(control.id), self.reading.look())
            yield self._field(control)
        except GoneError:
            raise ActionError(f"{control.key or control.caption}: it is no longer on the page.") from None
        except ActionError as error:
            raise type(error)(f"{control.key or control.caption}: {str(error).rstrip('.。')}.") from None
