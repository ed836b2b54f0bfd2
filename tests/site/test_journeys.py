"""What entrants, authors and organisers do, in real Chromium on a real server."""

import io
import re

import httpx
from PIL import Image
from playwright.sync_api import expect

from leitai.examples import build_example
from tests.site.samples import predictions, zipped, zipped_folder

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


def test_the_first_organiser_writes_a_problem_publishes_it_and_corrects_its_answers(site, page):
    page.goto(re.search(r"\S+/invitations/\S+", site.log.read_text())[0])
    register(page, "olga")
    page.get_by_role("link", name="New problem").click()
    page.get_by_label("Short name").fill("parity")
    page.get_by_label("Title", exact=True).fill("Odd or even")
    page.get_by_label("Statement", exact=True).fill("Is $\\frac{n}{2}$ whole?\n\n![A plot](images/plot.png)")
    expect(page.locator(".preview mfrac")).to_be_visible()
    page.get_by_role("button", name="Save the draft").click()

    def give_data(answers):
        choose(page, "[name=data_zip]", "data.zip", zipped({"test/output/answers.csv": answers}))
        page.get_by_role("button", name="Check and save").click()

    page.get_by_label("Entrants send").select_option("predictions")
    page.get_by_label("Metric", exact=True).select_option("accuracy")
    give_data(b"id,label\n1,0\n1,1\n")
    expect(page.get_by_role("alert")).to_contain_text("answers.csv")
    give_data(predictions(80))
    expect(page.get_by_role("status")).to_contain_text("passed its checks")

    page.get_by_role("link", name="Files").click()
    picture = io.BytesIO()
    Image.new("RGB", (40, 30)).save(picture, "PNG")
    choose(page, "[name=file]", "plot.png", picture.getvalue())
    page.get_by_label("Use", exact=True).select_option("images")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("link", name="images/plot.png")).to_be_visible()
    assert httpx.get(f"{site.url}/problems/parity/", timeout=None).status_code == 404
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_alt_text("A plot")).to_have_js_property("naturalWidth", 40)

    choose(page, ".drop input", "rows.csv", predictions(100))
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".score")).to_contain_text("80.00")
    page.goto("/problems/parity/edit/judging/")
    give_data(predictions(100))
    page.get_by_role("button", name="Rejudge, with a preview").click()
    page.get_by_role("button", name="Switch to the new results").click()
    page.get_by_role("navigation", name="Problem").get_by_role("link", name="Leaderboard").click()
    expect(page.locator("tr.own")).to_contain_text("100.00")


def test_an_entrant_on_a_phone_starts_a_thread_by_keyboard_alone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/accounts/signup/?next=/discussions/new/")
    register(page, "keyboard")
    page.wait_for_load_state()
    for key in ("Tab", "Enter", "Tab", "Tab"):  # the link that skips to the content, then past the way back
        page.keyboard.press(key)
    for text in ("A question", "Why is $x^2$ so?"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".post msup")).to_be_visible()
    for path in (
        "/",
        "/problems/",
        "/submissions/",
        "/ranking/",
        "/discussions/",
        "/help/",
        "/users/keyboard/",
    ):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_the_api_docs_come_from_the_site_itself(page):
    page.goto("/api/v1/docs")
    page.get_by_text("/api/v1/problems/{slug}/submissions", exact=True).click()
    expect(page.get_by_text("Upload a submission.")).to_be_visible()
