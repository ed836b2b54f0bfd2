"""A control as one look at the page shows it, with the means to reach it again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from playwright.sync_api import Error

from leitai.webnav.page.session import Session
from leitai.webnav.page.world import GoneError, World

MOST_AIMS = 20

_Answer = TypeVar("_Answer")


@dataclass(frozen=True)
class State:
    values: list[str]
    checked: bool
    disabled: bool
    complaint: str
    """The browser's own objection to the value, such as a number out of range."""


@dataclass(frozen=True)
class Sighting:
    """The fields are those of `describe` in scan.js."""

    session: Session
    world: World
    id: str
    family: str
    """How it is built: typed, native, dropdown, tree, transfer, slider, rating, toggle, choice or button."""
    kind: str
    caption: str
    labelled: bool
    group: str
    group_id: str
    placeholder: str
    unit: str
    section: str
    purpose: str
    unsure: bool
    options: list[str]
    acts: bool
    """Its options are actions, such as 删除."""
    multiple: bool
    editable: bool
    numeric: bool
    native_format: str
    settings: str
    range_start: str
    range_end: str
    shares_frame: bool
    rect: list[float]
    state: State

    @classmethod
    def of(cls, session: Session, world: World, facts: dict[str, Any]) -> "Sighting":
        return cls(session, world, state=State(**facts.pop("state")), **facts)

    @property
    def page_id(self) -> str:
        return self.qualified(self.id)

    def qualified(self, local_id: str) -> str:
        """An id that is unique among all frames."""
        return f"{self.world.frame_id[:6]}:{local_id}" if local_id and self.world.host else local_id

    def call(self, name: str, *parameters: object) -> Any:
        return self.world.call(name, self.id, *parameters)

    def state_now(self) -> State:
        return State(**self.call("state"))

    def until(self, check: Callable[[], _Answer], *, timers: bool = True) -> _Answer:
        return self.session.until(self.world, check, timers=timers)

    def settle(self, *, timers: bool = False) -> None:
        self.session.settle(self.world, timers=timers)

    def use_mouse(self, *, click: bool) -> bool:
        """Move the real mouse onto it, for `:hover` styles and for pages that ignore sent events."""
        if self.world.host:
            self.world.host[0].call("showFrame", self.world.host[1])
        point = self.call("point")
        if point is None:
            return False
        left, top = self.world.origin()
        page, place = self.session.page, (left + point[0], top + point[1])
        if len(page.frames) > 1 and not any(self._is_reached_at(*place) for _ in range(MOST_AIMS)):
            return False
        # A button may close its own window.
        with suppress(Error):
            (page.mouse.click if click else page.mouse.move)(*place)
        return True

    def _is_reached_at(self, x: float, y: float) -> bool:
        """The browser picks a frame for the mouse from its last picture, which may predate a scroll."""
        self.session.page.mouse.move(x, y)
        return bool(self.call("feelsMouse"))


@dataclass
class Scene:
    """One look at all frames."""

    sightings: dict[str, Sighting] = field(default_factory=dict)
    notice_closer: Sighting | None = None
    dialog_closer: Sighting | None = None

    @property
    def inputs(self) -> set[str]:
        return {key for key, one in self.sightings.items() if one.family != "button"}


def look(session: Session) -> Scene:
    try:
        return _look(session, session.top, Scene())
    except GoneError:
        session.settle(session.top)
        return _look(session, session.top, Scene())


def _look(session: Session, world: World, scene: Scene) -> Scene:
    world.ask_page()
    seen = world.call("scan")
    while sum(world.unseal(place) for place in range(seen["sealed"])):
        seen = world.call("scan")
    for facts in seen["controls"]:
        sighting = Sighting.of(session, world, facts)
        scene.sightings[sighting.page_id] = sighting
        if sighting.id == seen["closer"] and seen["notice"]:
            scene.notice_closer = sighting
        elif sighting.id == seen["closer"]:
            scene.dialog_closer = sighting
    for place in range(seen["frames"]):
        # An advertisement may come and go while it is being read.
        with suppress(GoneError, Error):
            _look(session, session.foreign_world(world, place), scene)
    return scene
