"""What entrants, authors and organisers do, in real Chromium on a real server."""

import re

from playwright.sync_api import expect

from leitai.examples import build_example
from tests.site.samples import zipped_folder

PASSWORD = "correct horse battery"


def register(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Register").click()
    expect(page.locator(".menu summary")).to_contain_text(name)


def choose(page, selector, name, content):
    page.set_input_files(selector, {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_a_newcomer_registers_uploads_the_manuals_example_and_sees_its_tier(site, page, tmp_path):
    digits = build_example("digits", tmp_path / "digits")
    site.admin("add-problem", digits)
    solution = next(path.parent for path in digits.glob("solutions/*/model.onnx"))

    page.goto("/")
    page.get_by_role("link", name="Register").click()
    register(page, "nadia")
    page.locator("a[href='/problems/digits/']").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="starter.zip").click()
    assert download.value.path().read_bytes() == (digits / "public/starter.zip").read_bytes()

    choose(page, ".drop input", "wrapped.zip", zipped_folder(solution, "my-entry/"))
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("my-entry")

    choose(page, ".drop input", "entry.zip", zipped_folder(solution))
    page.get_by_role("button", name="Submit").click()
    page.wait_for_url(re.compile(r"/submissions/\d+/"))
    page.evaluate("window.neverReloaded = true")
    expect(page.locator(".score .tier")).to_have_text("Excellent")
    assert page.evaluate("window.neverReloaded")

    page.get_by_role("link", name="Ranking").click()
    expect(page.locator("tr.own")).to_contain_text("600.00")
