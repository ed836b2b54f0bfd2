import json
import shutil
import textwrap

import pytest

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def tab(chromium):
    """A page that fails the test on any script error or breach of its content security policy."""
    page = chromium.new_page(locale="en-GB", viewport={"width": 1100, "height": 700})
    page.set_default_timeout(90_000)
    page.complaints = []
    page.on("pageerror", lambda error: page.complaints.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.complaints.append(message.text))
    yield page
    complaints = list(page.complaints)
    page.close()
    assert complaints == []


@pytest.fixture
def hoops(leitai, tmp_path):
    """Runs `leitai hoops ...` as a user does, in an empty folder."""

    def run(*arguments):
        done = leitai("hoops", *arguments, cwd=tmp_path)
        done.json = json.loads(done.stdout) if "--json" in arguments and not done.returncode else None
        return done

    return run


@pytest.fixture
def entry(tmp_path):
    """An entry whose `act` has the given body."""

    def write(body, name="entry"):
        (tmp_path / name).mkdir()
        code = "class CustomedAgent:\n    def act(self, items):\n" + textwrap.indent(
            textwrap.dedent(body), " " * 8
        )
        (tmp_path / name / "submission.py").write_text(code)
        return tmp_path / name

    return write
