"""Starts or attaches to the Chromium or Chrome that is installed, and opens addresses in it."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, BrowserType, Error, Page, sync_playwright
from playwright.sync_api import TimeoutError as BrowserTimeout

from leitai.errors import LeitaiError

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
VIEWPORT = {"width": 1440, "height": 900}
LOAD_PATIENCE_MS = 10_000


@contextmanager
def open_browser(
    *, headed: bool = False, profile: Path | None = None, attach: str | None = None
) -> Iterator[BrowserContext]:
    """A fresh browser, one on a profile folder that keeps its sign-ins, or a running one by its address.

    A browser that was attached to is left running.
    """
    if profile and attach:
        raise LeitaiError("A running browser has a profile already. Give --profile or --attach, not both.")
    with sync_playwright() as playwright, ExitStack() as cleanup:
        if attach:
            context = _attach(playwright.chromium, attach)
        else:
            context = _launch(playwright.chromium, headed, profile)
            cleanup.callback(_close, context)
        try:
            yield context
        except Error as error:
            raise LeitaiError(
                f"The browser failed ({first_line(error)}). Keep it open, and try again."
            ) from error


def _close(context: BrowserContext) -> None:
    with suppress(Error):  # the user may have closed the window
        context.close()


def _attach(chromium: BrowserType, address: str) -> BrowserContext:
    endpoint = f"http://127.0.0.1:{address}" if address.isdigit() else address
    try:
        return chromium.connect_over_cdp(endpoint if "://" in endpoint else f"http://{endpoint}").contexts[0]
    except Error:
        raise LeitaiError(
            f"No browser answers at {address}. Start Chrome with --remote-debugging-port=9222 and a "
            "--user-data-dir of its own, then pass --attach 9222."
        ) from None


def _launch(chromium: BrowserType, headed: bool, profile: Path | None) -> BrowserContext:
    program = os.environ.get("LEITAI_BROWSER") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    # Playwright turns Chromium's sandbox off unless asked. Root cannot have it.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    sandboxed = not is_root and os.environ.get("LEITAI_BROWSER_SANDBOX") != "0"
    launch: dict[str, Any] = {"headless": not headed, "args": QUIET, "chromium_sandbox": sandboxed}
    launch |= {"executable_path": program} if program else {"channel": "chrome"}
    window: dict[str, Any] = {"no_viewport": True} if headed else {"viewport": VIEWPORT}
    try:
        if profile:
            return chromium.launch_persistent_context(profile, locale="zh-CN", **launch, **window)
        return chromium.launch(**launch).new_context(locale="zh-CN", **window)
    except Error as error:
        raise LeitaiError(
            f"The browser did not start ({first_line(error)}). Install Chromium or Chrome, or name one in "
            "LEITAI_BROWSER. A visible browser needs a screen, and a profile must not be in use. "
            "Where a container forbids the browser's own sandbox, set LEITAI_BROWSER_SANDBOX=0."
        ) from None


def address_of(target: str) -> str:
    """An address as people type it: with a scheme, without one, or the path of a file."""
    if re.match(r"[a-z][a-z0-9+.-]*://|(about|data):", target, re.IGNORECASE):
        return target
    if os.path.isfile(target):  # noqa: PTH113 - unlike Path.is_file, it takes a long address calmly
        return Path(target).resolve().as_uri()
    local = re.match(r"(localhost|[\d.]+)(:\d+)?(/|$)", target)
    return f"{'http' if local else 'https'}://{target}"


def visit(page: Page, target: str) -> None:
    """Open an address. A page whose pictures or trackers never finish loading is used as it stands."""
    try:
        response = page.goto(address_of(target), wait_until="domcontentloaded")
    except Error as error:
        raise LeitaiError(f"Could not open {target} ({first_line(error)}). Check the address.") from None
    with suppress(BrowserTimeout):
        page.wait_for_load_state("load", timeout=LOAD_PATIENCE_MS)
    if response and response.status in (404, 410):
        raise LeitaiError(f"{target} answered {response.status}: there is no such page. Check the address.")


def first_line(error: Error) -> str:
    return error.message.partition("\n")[0].partition(": ")[2] or error.message.partition("\n")[0]
