"""A contest on a real server and worker, through the commands and Chromium."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.site.contests.fixtures import write_contest_file
from tests.site.live import result_of
from tests.site.samples import predictions, write_problem


def test_a_contest_is_added_entered_and_closed(site, page, tmp_path):
    now, day = datetime.now(UTC), timedelta(days=1)
    write_problem(tmp_path / "parity")
    entry = tmp_path / "predictions.csv"
    entry.write_bytes(predictions(90))
    phase = {"name": "A", "problems": ["parity"], "start": now - 2 * day, "end": now + day, "per_day": 3}
    assert "is at /contests/cup/" in site.admin("add-contest", write_contest_file(tmp_path, phase))
    with site.api("bob") as bob:
        token = bob.headers["Authorization"].split()[1]
        assert bob.post("/contests/cup/join").status_code == 200
        sent = bob.post(
            "/contests/cup/problems/parity/submissions", files={"file": ("p.csv", predictions(95))}
        )
        assert result_of(bob, sent.json()["id"])["score"] == 95

    page.goto("/accounts/signup/?next=/contests/cup/")
    page.fill("[name=username]", "ann")
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", "a long enough phrase")
    page.press("[name=password2]", "Enter")
    page.get_by_role("link", name="Join the contest").click()
    page.get_by_label("I accept the rules").check()
    page.get_by_role("button", name="Join").click()
    page.set_input_files("[name=file]", entry)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#entries tbody")).to_contain_text("90.00")
    expect(page.locator(".attempts")).to_contain_text("2 / 3")
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator(".board td.team")).to_have_text(["bob", "ann"])
    expect(page.locator(".board .tie")).to_be_visible()

    site.admin("add-contest", write_contest_file(tmp_path, phase | {"end": now - day}), "--update")
    late = site.command("submit", "parity", entry, "--contest", "cup", LEITAI_TOKEN=token)
    assert (late.returncode, "closed at" in late.stderr) == (2, True)
