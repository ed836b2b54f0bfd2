"""One attachment to a page: its frames' worlds, its dialogs, and waiting until it has answered an action."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from playwright.sync_api import CDPSession, Dialog, Error, Page, Request

from leitai.errors import LeitaiError
from leitai.webnav.page.world import ActionError, GoneError, World

QUIET_FRAMES = 3
RESTLESS_SECONDS = 0.8
"""A page that is still changing this long after an action is taken to change for ever."""
REQUEST_SECONDS = 5.0
"""A request that is older than this is taken for a long poll."""
AWAITED_REQUESTS = ("xhr", "fetch", "script", "document")

_Answer = TypeVar("_Answer")


@dataclass(frozen=True)
class PageDialog:
    """An `alert`, `confirm` or `prompt` that the page raised, and that was dismissed."""

    kind: str
    message: str


class Session:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.dialogs: list[PageDialog] = []
        self.leaves_dialogs = False
        """A person at the browser answers them."""
        self.requests_made = 0
        self.opening_ways: dict[str, int] = {}
        """For each field, the way of opening it that worked."""
        try:
            devtools = page.context.new_cdp_session(page)
        except Error:
            raise LeitaiError("The navigator needs an open page of Chromium, Chrome or Edge.") from None
        self._devtools = [devtools]
        self._opening_tab = False
        devtools.on("Page.windowOpen", lambda _: setattr(self, "_opening_tab", True))
        devtools.send("Page.enable")
        self.top = World(devtools, _root_frame(devtools))
        self._worlds = {self.top.frame_id: self.top}
        self._tabs: list[Page] = []
        self._requests: dict[Request, float] = {}
        self._listeners: dict[Any, Callable[..., None]] = {
            "dialog": self._dismiss,
            "popup": self._note_tab,
            "request": self._note_request,
            "requestfinished": self._forget_request,
            "requestfailed": self._forget_request,
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def close(self) -> None:
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        for world in self._worlds.values():
            world.close()
        for devtools in self._devtools:
            with suppress(Error):
                devtools.detach()

    @property
    def worlds(self) -> list[World]:
        return list(self._worlds.values())

    def foreign_world(self, host: World, place: int) -> World:
        """The world of a frame from another origin, which may live in another process."""
        frame_id = host.foreign_frame_id(place)
        if frame_id not in self._worlds:
            self._worlds[frame_id] = World(self._devtools_of(frame_id) or host.devtools, frame_id)
        self._worlds[frame_id].host = host, place
        return self._worlds[frame_id]

    def _devtools_of(self, frame_id: str) -> CDPSession | None:
        for frame in self.page.frames[1:]:
            # Only a frame with a process of its own gives a session.
            with suppress(Error):
                devtools = self.page.context.new_cdp_session(frame)
                self._devtools.append(devtools)
                if _root_frame(devtools) == frame_id:
                    return devtools
        return None

    def until(
        self,
        world: World,
        check: Callable[[], _Answer],
        *,
        timers: bool = True,
        patience: float = REQUEST_SECONDS,
    ) -> _Answer:
        """Wait until the check gives something, or until nothing is left that could make it.

        That is when the page has stopped changing, and the requests and timers of the last action are done.
        """
        started = stirred = time.monotonic()
        quiet = 0
        while True:
            changed, waiting = self._tick(world, timers, patience)
            now = time.monotonic()
            stirred = now if waiting else stirred
            quiet = 0 if waiting or (changed and now - stirred < RESTLESS_SECONDS) else quiet + 1
            done = quiet >= QUIET_FRAMES or now - started > 2 * patience
            if (changed or done) and ((answer := check()) or done):
                return answer

    def settle(self, world: World, *, timers: bool = False, patience: float = REQUEST_SECONDS) -> None:
        self.until(world, lambda: None, timers=timers, patience=patience)

    def _tick(self, world: World, timers: bool, patience: float) -> tuple[bool, bool]:
        try:
            activity = world.call("tick")
        except GoneError:
            if self.page.is_closed():
                raise ActionError("The page was closed.") from None
            with suppress(Error):
                self.page.wait_for_load_state("load", timeout=patience * 1000)
            return True, False
        requesting = any(time.monotonic() - since < patience for since in self._requests.values())
        return activity["changed"], requesting or (timers and activity["timers"])

    @contextmanager
    def guarded(self, world: World) -> Iterator[None]:
        """While the page is only being explored, no form may be sent and no link followed."""
        world.call("guard", True)
        try:
            yield
        finally:
            with suppress(GoneError):
                world.call("guard", False)

    def _dismiss(self, dialog: Dialog) -> None:
        if self.leaves_dialogs:
            return
        self.dialogs.append(PageDialog(dialog.type, dialog.message))
        # The page's owner may have a listener of their own that answered first.
        with suppress(Error):
            dialog.dismiss()

    def _note_tab(self, tab: Page) -> None:
        self._tabs.append(tab)

    def newest_tab(self) -> Page | None:
        """The last tab that the page opened, once it has loaded."""
        with suppress(Error):
            if self._opening_tab and not self._tabs:
                self.page.wait_for_event("popup", timeout=REQUEST_SECONDS * 1000)
            if self._tabs:
                self._tabs[-1].wait_for_load_state(timeout=REQUEST_SECONDS * 1000)
                return self._tabs[-1]
        return None

    def _note_request(self, request: Request) -> None:
        if request.resource_type in AWAITED_REQUESTS:
            self._requests[request] = time.monotonic()
            self.requests_made += 1

    def _forget_request(self, request: Request) -> None:
        self._requests.pop(request, None)


def _root_frame(devtools: CDPSession) -> str:
    return str(devtools.send("Page.getFrameTree")["frameTree"]["frame"]["id"])
