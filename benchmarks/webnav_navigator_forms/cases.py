"""Reads a file of cases, and opens each of its pages as a user would find it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page
from webnav_navigator_forms.pages import keep_local, rendered, served, unpacked


class Cases:
    def __init__(self, file: Path, cache: Path) -> None:
        cases = tomllib.loads(file.read_text(encoding="utf-8"))
        self.folder, self.cache = file.parent, cache
        self.faces: list[str] = cases.get("faces", [])
        shared, packages = cases.get("every_page", {}), cases.get("packages", {})
        self.pages = [shared | packages.get(entry.get("package"), {}) | entry for entry in cases["page"]]
        self.stand_ins = {
            ending: unpacked(package, cache) / name
            for ending, (package, name) in cases.get("stand_ins", {}).items()
        }

    @contextmanager
    def opened(self, browser: BrowserContext, entry: dict[str, Any]) -> Iterator[Page]:
        base = unpacked(entry["package"], self.cache) if "package" in entry else self.folder
        with (
            served(base / entry["root"], entry.get("api", ""), entry.get("mount", "")) as origin,
            browser.new_page() as page,
        ):
            keep_local(page, origin, self.stand_ins)
            if host := entry.get("host"):
                page.route(
                    re.compile(re.escape(origin + host)), lambda route: route.fulfill(path=self.folder / host)
                )
            if "context" in entry:
                html = rendered(base / entry["root"] / "templates", entry["path"], entry["context"])
                page.route(
                    re.compile(re.escape(origin + entry["path"])),
                    lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"),
                )
            page.add_init_script(entry.get("script", ""))
            page.goto(origin + entry["path"], wait_until="networkidle")
            for selector in entry.get("opens", []):
                page.locator(selector).locator("visible=true").first.click()
            page.wait_for_timeout(entry.get("settles_ms", 500 if "opens" in entry else 0))
            yield page
