import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from leitai.webnav.page import open_browser

HERE = Path(__file__).parent


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def _served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def forms():
    """The address of the folder forms/."""
    with _served(HERE / "forms") as address:
        yield address


@pytest.fixture(scope="session")
def widgets():
    """The address of the folder widgets/, with its libraries installed."""
    folder = HERE / "widgets"
    (folder / "node_modules").mkdir(exist_ok=True)
    with FileLock(folder / "node_modules" / ".lock"):
        installed = folder / "node_modules" / ".package-lock.json"
        if not installed.exists() or installed.stat().st_mtime < (folder / "package.json").stat().st_mtime:
            subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)
            installed.touch()
    with _served(folder) as address:
        yield address


@pytest.fixture(scope="module")
def chromium():
    """For one module at a time, since a thread can run only one Playwright."""
    with open_browser() as context:
        yield context


@pytest.fixture
def tab(chromium):
    with chromium.new_page() as page:
        yield page
