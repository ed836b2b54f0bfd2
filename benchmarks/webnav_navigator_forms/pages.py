"""Other people's pages: fetched from their packages, served on loopback, and judged by their final state."""

import re
import subprocess
import sys
import tarfile
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from jinja2 import ChainableUndefined, FileSystemLoader
from jinja2.sandbox import SandboxedEnvironment
from playwright.sync_api import Page, Route

STATE = (Path(__file__).parent / "state.js").read_text(encoding="utf-8")
DEBOUNCE_MS = 400
"""Some forms tell their model of a change only after a pause."""
STATIC_FILE = re.compile(r"\{\{\s*url_for\('static',\s*filename='/?([^']*)'\)\s*\}\}")

Api = str | dict[str, str]
"""One answer to every request, or the first whose key is in the address. The last key is empty."""


def unpacked(package: str, cache: Path) -> Path:
    """`name@version` is npm's and `name==version` is PyPI's. Nothing in a package is run to install it."""
    folder = cache / re.sub(r"\W+", "-", package)
    if not (folder / "files").exists():
        folder.mkdir(parents=True, exist_ok=True)
        if "==" in package:
            fetch = [
                "pip",
                "download",
                "-q",
                "--no-deps",
                "--only-binary",
                ":all:",
                "--ignore-requires-python",
            ]
            subprocess.run([sys.executable, "-m", *fetch, package], cwd=folder, check=True)
            with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
                wheel.extractall(folder / "files")
        else:
            subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True, capture_output=True)
            with tarfile.open(next(folder.glob("*.tgz"))) as archive:
                archive.extractall(folder / "files", filter="data")
    return folder / "files"


class _Absent(ChainableUndefined):
    """What a server would have given its template, and that the form does without."""

    __call__ = __add__ = __sub__ = lambda self, *_, **__: self
    __lt__ = __gt__ = __le__ = __ge__ = lambda *_: False


def rendered(folder: Path, name: str, context: dict[str, Any]) -> str:
    """A Jinja template as its server would send it."""
    templates = SandboxedEnvironment(loader=FileSystemLoader(folder), undefined=_Absent)
    templates.globals["url_for"] = lambda view, filename="", path="", **_: f"/{view}/{filename}{path}"
    return templates.get_template(name).render(context)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *request: Any, directory: str, api: Api, mount: str) -> None:
        self.api, self.mount = api, mount
        super().__init__(*request, directory=directory)

    def do_GET(self) -> None:
        self.path = self.path.removeprefix(self.mount)
        path = Path(self.translate_path(self.path))
        if self.api and not path.is_file():
            # A single-page application: its own script draws every address, and its server is absent.
            if "text/html" not in self.headers.get("Accept", ""):
                answers = self.api if isinstance(self.api, dict) else {"": self.api}
                self._send("application/json", next(answers[part] for part in answers if part in self.path))
                return
            path = Path(self.directory) / "index.html"
        if path.suffix != ".html" or not path.is_file():
            super().do_GET()
            return
        # A Flask template needs no more than the addresses of its static files to show its form.
        page = path.read_text(encoding="utf-8", errors="replace")
        self._send("text/html", STATIC_FILE.sub(r"/static/\1", page))

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    def _send(self, kind: str, text: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def served(folder: Path, api: Api = "", mount: str = "") -> Iterator[str]:
    """`api` is the JSON that answers a request for no file, and `mount` the path that the folder is under."""
    handler = partial(_Handler, directory=str(folder), api=api, mount=mount)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def keep_local(page: Page, origin: str, stand_ins: dict[str, Path]) -> None:
    """No request leaves the machine. A library that a page takes from a CDN comes from its package."""

    def answer(route: Route) -> None:
        file = next((file for ending, file in stand_ins.items() if route.request.url.endswith(ending)), None)
        route.fulfill(path=file) if file else route.abort()

    page.route(lambda address: not address.startswith(origin), answer)


def faults(page: Page, before: Any, expected: dict[str, Any]) -> list[str]:
    """What differs from the expected state: a value that is not there, or a change that nobody asked for."""
    page.wait_for_timeout(DEBOUNCE_MS)
    return page.evaluate_handle(STATE).evaluate("(state, both) => state.faults(...both)", [before, expected])


def snapshot(page: Page, faces: list[str]) -> Any:
    return page.evaluate_handle(STATE).evaluate_handle("(state, faces) => state.snapshot(faces)", faces)
