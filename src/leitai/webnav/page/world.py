"""Runs the reading scripts in an isolated world, where a page's own scripts cannot reach or break them."""

from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.sync_api import CDPSession, Error

from leitai.errors import LeitaiError

SCRIPTS = (
    *("words", "layout", "looks", "fields", "faces", "toggles", "buttons", "choices", "captions", "cover"),
    *("describe", "scan", "activity", "input", "popup", "rows", "calendar", "results", "recorder"),
    *("scales", "transfer", "wheels", "objections", "api"),
)
WORLD_NAME = "leitai"
_CALL = "function (name, ...parameters) { return this[name](...parameters); }"


class ActionError(LeitaiError):
    """A control could not be read, did not take its value, or is no longer on the page."""


class GoneError(Exception):
    """The document, or the control in it, is no longer there."""


class _Remote(str):
    """The id of an object that lives in the page."""


@cache
def _script(name: str) -> str:
    return (files(__package__) / "js" / f"{name}.js").read_text(encoding="utf-8")


@cache
def reader_source() -> str:
    """An expression whose value is the object in api.js."""
    return "(() => {\n" + "\n".join(map(_script, SCRIPTS)) + "\n})()"


class World:
    """The scripts in one frame. They also see into the frames of the same origin below it."""

    def __init__(self, devtools: CDPSession, frame_id: str, host: "tuple[World, int] | None" = None) -> None:
        self.devtools = devtools
        self.frame_id = frame_id
        self.host = host
        """The world that shows this frame, and the frame's place among that world's foreign frames."""
        self._api: str | None = None
        self._context = 0

    def call(self, name: str, *parameters: object) -> Any:
        return self._call(name, parameters, by_value=True).get("value")

    def foreign_frame_id(self, place: int) -> str:
        element = self._call("frame", (place,), by_value=False)["objectId"]
        return str(self.devtools.send("DOM.describeNode", {"objectId": element})["node"].get("frameId"))

    def unseal(self, place: int) -> bool:
        """Hand the scripts an element's closed shadow root, if it has one."""
        if not (element := self._call("sealedElement", (place,), by_value=False).get("objectId")):
            return False
        node = self.devtools.send("DOM.describeNode", {"objectId": element, "pierce": True})["node"]
        roots = [
            self.devtools.send(
                "DOM.resolveNode",
                {"backendNodeId": root["backendNodeId"], "executionContextId": self._context},
            )
            for root in node.get("shadowRoots", [])
        ]
        self.call("unseal", place, *(_Remote(root["object"]["objectId"]) for root in roots))
        return bool(roots)

    def ask_page(self) -> None:
        """Have page_world.js report what only the page's own world knows."""
        with suppress(Error, GoneError):
            self.call("expectListeners")
            request = {"expression": _script("page_world"), "includeCommandLineAPI": True, "silent": True}
            self.devtools.send("Runtime.evaluate", request)

    def origin(self) -> tuple[float, float]:
        """Where this frame's top left corner is in the window."""
        if self.host is None:
            return 0.0, 0.0
        host, place = self.host
        (left, top), (x, y) = host.origin(), host.call("frameOrigin", place)
        return left + x, top + y

    def close(self) -> None:
        if self._api:
            with suppress(GoneError):
                self.call("close")
        self._api = None

    def _call(self, name: str, parameters: tuple[object, ...], *, by_value: bool) -> dict[str, Any]:
        try:
            self._api = self._api or self._inject()
            request = {
                "objectId": self._api,
                "functionDeclaration": _CALL,
                "arguments": [
                    {"objectId" if isinstance(value, _Remote) else "value": value}
                    for value in (name, *parameters)
                ],
                "returnByValue": by_value,
                "awaitPromise": True,
            }
            reply = self.devtools.send("Runtime.callFunctionOn", request)
        except Error as error:
            self._api = None
            raise GoneError(error.message) from None
        return _result(reply)

    def _inject(self) -> str:
        world = {"frameId": self.frame_id, "worldName": WORLD_NAME}
        context = self._context = self.devtools.send("Page.createIsolatedWorld", world)["executionContextId"]
        reply = self.devtools.send("Runtime.evaluate", {"expression": reader_source(), "contextId": context})
        return str(_result(reply)["objectId"])


def _result(reply: dict[str, Any]) -> dict[str, Any]:
    if "exceptionDetails" in reply:
        description = reply["exceptionDetails"].get("exception", {}).get("description", "")
        if "leitai: gone" in description:
            raise GoneError(description)
        place = " ".join(line.strip() for line in description.splitlines()[:2])
        raise ActionError(f"The navigator could not read this part of the page ({place})")
    result: dict[str, Any] = reply["result"]
    return result
