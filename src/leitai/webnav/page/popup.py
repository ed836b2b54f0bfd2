"""Opens, watches and closes the pop-up of one field: a list, a tree, a calendar or suggestions."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import GoneError

MIDDLE, ICON, REAL_HOVER, REAL_CLICK = range(4)
CLOSING_WAYS = range(5)


@dataclass(frozen=True)
class Row:
    text: str
    level: int
    column: int
    branch: bool
    sideways: bool
    """Its children open in a list to the right, as in a cascade."""
    open: bool
    selected: bool
    stated: bool
    """It has a tick box that says whether it is on."""
    pointed: bool
    """The keyboard's cursor is on it, which some lists mark as they mark a choice."""


@dataclass(frozen=True)
class Calendar:
    unit: str
    """What its cells are: day, month or year. A clock alone is time."""
    sheets: list[list[int]]
    """The year and month of each sheet on show. For a sheet of years, the first and the last."""
    arrows: list[tuple[int, bool]]
    """For each arrow in the title: its sheet, and whether it stands on that sheet's right."""
    clocks: int
    """How many columns of hours, minutes and seconds are on show."""
    timed: bool
    slides: bool
    """Its sheets slide in from the side, and meanwhile it can be neither read nor turned."""
    ranged: bool
    """It says that it picks both ends of a range."""


@dataclass(frozen=True)
class Contents:
    rows: list[Row]
    calendar: Calendar | None
    wheels: bool
    """It is a phone's picker, and each column of rows is a wheel."""
    stepped: bool
    """It shows one level of a cascade at a time, under a tab that says 请选择."""
    multiple: bool
    searchable: bool
    acts: bool
    confirmable: bool
    loading: bool


class Popup:
    """Used in a `with`, it notes the page before the field is touched, and leaves the pop-up closed."""

    def __init__(self, field: Sighting) -> None:
        self.field = field
        self.contents: Contents | None = None
        self._hovering = False

    def __enter__(self) -> Self:
        self.field.call("expectPopup")
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(GoneError):
            self.close()

    def call(self, name: str, *parameters: object) -> Any:
        return self.field.world.call(name, *parameters)

    def look(self) -> Contents | None:
        seen = self.call("lookAtPopup")
        if seen is not None:
            seen["rows"] = [Row(**row) for row in seen["rows"]]
            seen["calendar"] = seen["calendar"] and Calendar(**seen["calendar"])
        self.contents = seen and Contents(**seen)
        return self.contents

    def await_contents(self, unlike: list[Row] | None = None) -> Contents | None:
        """Wait for a pop-up with something in it, and other rows than some that were there before."""

        def arrived() -> bool:
            seen = self.look()
            return bool(seen and not seen.loading and (seen.calendar or (seen.rows and seen.rows != unlike)))

        self.field.until(arrived)
        return self.contents

    def open(self) -> Contents | None:
        if self.field.family == "tree":
            return self.look()
        known = self.field.session.opening_ways
        ways = [MIDDLE, ICON] if self.field.editable else [MIDDLE, ICON, REAL_HOVER, REAL_CLICK]
        for way in sorted(ways, key=lambda way: way != known.get(self.field.page_id)):
            if self._try(way) and self.await_contents():
                known[self.field.page_id] = way
                break
            # It woke up as a search box, and has nothing to show until something is typed.
            if way == MIDDLE and not self.field.editable and self.call("canFilter"):
                break
        return self.contents

    def _try(self, way: int) -> bool:
        if way in (MIDDLE, ICON):
            return bool(self.call("openPopup", way))
        self._hovering = True
        return self.field.use_mouse(click=way == REAL_CLICK)

    def confirm(self) -> bool:
        """Press the pop-up's own 确定, if it has one."""
        pressed = bool(self.call("confirmPopup"))
        if pressed:
            self.field.until(self._is_closed, timers=False)
        return pressed

    def close(self) -> None:
        if self.field.family == "tree":
            return
        if self._hovering:
            self.field.session.page.mouse.move(0, 0)
        for way in CLOSING_WAYS:
            if self.call("closePopup", way) and self.field.until(self._is_closed):
                break
        self.contents = None

    def _is_closed(self) -> bool:
        return not self.call("isPopupOpen")
