"""The real thing for tests: `leitai serve` in a process of its own, and Chromium."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

LEITAI = str(Path(sys.executable).with_name("leitai"))
PATIENCE_SECONDS = float(os.environ.get("TEST_PATIENCE", 180))
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def eventually(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


@dataclass
class Site:
    environment: dict
    process: subprocess.Popen
    log: Path
    url: str = ""

    def command(self, *arguments, **variables):
        environment = self.environment | {"LEITAI_URL": self.url} | variables
        return subprocess.run([LEITAI, *map(str, arguments)], env=environment, capture_output=True, text=True)

    def admin(self, *arguments):
        done = self.command("admin", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def api(self, name):
        """A client for a new user."""
        token = self.admin("add-user", name).split()[-1]
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=PATIENCE_SECONDS)

    def workers(self):
        return httpx.get(f"{self.url}/healthz", timeout=PATIENCE_SECONDS).json()["workers"]


def result_of(api, pk):
    return eventually(lambda: (one := api.get(f"/submissions/{pk}").json())["status"] == "done" and one)


@contextmanager
def serving(folder, *options, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LEITAI_")}
    environment |= {"LEITAI_DATA": str(folder / "data"), **variables}
    log = folder / "serve.log"
    with log.open("w") as output:
        command = [LEITAI, "serve", "--port", "0", *options]
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        eventually(lambda: "is at" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield Site(environment, process, log, re.search(r"is at (\S+)/", log.read_text())[1])
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE_SECONDS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), "--workers", "1") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, site):
    """Fails its test if any page breaks the content security policy, throws, or reaches for another host."""
    faults = []
    context = browser.new_context(base_url=site.url)
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("request", lambda one: one.url.startswith((site.url, "data:")) or faults.append(one.url))
    yield context.new_page()
    context.close()
    assert faults == []
