"""The example contest with short games: its downloads, its likeness pages, and a reviewer in Chromium."""

import re
import shutil
import tomllib
import zipfile
from datetime import timedelta

import pytest
import tomli_w
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from playwright.sync_api import expect

from leitai.hoops import contest as problems
from leitai.site.contests import entries, registration
from leitai.site.contests.editing import end_now
from leitai.site.contests.examples import examples_folder
from leitai.site.contests.loading import add_contest
from leitai.site.contests.release import release
from leitai.site.ladders.editing import set_paused
from leitai.site.ladders.models import Ladder
from leitai.site.reviews import stages
from leitai.site.reviews.models import Choice, Review
from tests.site.live import PATIENCE_SECONDS


@pytest.fixture(scope="module", autouse=True)
def queries_beside_playwright():
    """It runs an event loop in this thread, in which Django would refuse to query."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture
def streetball(transactional_db, tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "RESAMPLES", 19)
    monkeypatch.setattr(problems, "DEMONSTRATED_GAMES", 1)
    folder = shutil.copytree(examples_folder() / "streetball-cup", tmp_path / "streetball-cup")
    for build in (problems.competitive, problems.likeness):
        problem = folder / f"streetball-{build.__name__}"
        build(problem, 1)
        rules = tomllib.loads((problem / "problem.toml").read_text(encoding="utf-8"))
        rules["match"] |= {"game": {"name": "basketball", "seconds": 10}, "games": 1, "reply_ms": 5000}
        (problem / "problem.toml").write_text(tomli_w.dumps(rules), encoding="utf-8")
    return add_contest(folder, first_day=(timezone.now() - timedelta(days=2)).date()), problem / "public"


def test_the_example_runs_from_an_upload_to_a_reviewer_who_stops_and_resumes(
    streetball, live_server, browser, as_user, make_user, organiser, run_jobs
):
    contest, downloads = streetball
    review, ladder = Review.objects.get(), Ladder.objects.get()
    assert {one.name for one in ladder.track.contenders.playing()} == {"random", "scripted", "bc", "ppo"}
    assert {"ppo.zip", "bc.zip", "demonstrations.zip"} <= set(
        map(str, review.track.problem.attachments.all())
    )
    assert zipfile.ZipFile(downloads / "demonstrations.zip").namelist()[-1].endswith(".json.gz")
    set_paused(ladder, True)

    entrant = registration.join(contest, make_user("quillon"))
    upload = SimpleUploadedFile("mine.zip", (downloads / "ppo.zip").read_bytes())
    submission = entries.submit(contest, entrant.user, "streetball-likeness", upload)
    run_jobs()
    submission.refresh_from_db()
    dimensions = f"{contest.get_absolute_url()}dimensions/{review.pk}/"
    assert dimensions in as_user(None).get(contest.get_absolute_url()).text
    movement = f"{100 * submission.judgement.public_metrics['movement']:.0f}"
    assert f'<td class="part">{movement}<svg' in as_user(None).get(dimensions).text
    charts = (
        as_user(entrant.user, **{"Accept-Language": "zh"}).get(f"{dimensions}teams/{entrant.team_id}/").text
    )
    assert f"<h3>移动</h3><p>{movement}<svg" in charts
    assert charts.count('<figure class="chart">') == len(submission.judgement.charts) > 5

    reviewers = [make_user(f"reviewer-{number}") for number in range(5)]
    review.watch_seconds = 1
    stages.save_review(review, [one.username for one in reviewers])
    end_now(review.track.phase, organiser)
    release(review.track.phase, organiser)
    stages.start(review, organiser)
    run_jobs()
    assert len({game.setup_name for game in review.games}) == 6
    chinese = as_user(organiser, **{"Accept-Language": "zh"})
    assert "锡安、詹姆斯、库里" in chinese.get(f"{review.get_absolute_url()}?totals=1").text

    fetched, faults = [], []

    def sit_down():
        context = browser.new_context(base_url=live_server.url)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        session = as_user(reviewers[0]).cookies[settings.SESSION_COOKIE_NAME]
        context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        page = context.new_page()
        page.goto("/")
        page.get_by_role("link", name="Watch and choose").click()
        return page

    def judge(page, done, colour):
        expect(page.get_by_text(f"{done} of 6 judged")).to_be_visible()
        page.wait_for_function("() => document.querySelector('leitai-replay').time > 0")
        fetched.extend([page.url, page.content(), page.request.get(f"{page.url}replay.json").text()])
        page.get_by_role("button", name=colour, exact=True).click()

    page = sit_down()
    page.get_by_role("link", name="Start reviewing").click()
    page.get_by_label("Speed").select_option("4")
    judge(page, 0, "Red")
    expect(page.get_by_text("1 of 6 judged")).to_be_visible()
    expect(page.get_by_label("Speed")).to_have_value("4")
    judge(page, 1, "Blue")
    expect(page.get_by_text("2 of 6 judged")).to_be_visible()
    left_at = page.url
    page.context.close()

    page = sit_down()
    page.get_by_role("link", name="Go on reviewing").click()
    expect(page).to_have_url(left_at)
    page.get_by_role("link", name="The game before").click()
    expect(page.get_by_role("button", name="Blue", pressed=True)).to_be_visible()
    page.get_by_role("link", name="Keep my choice").click()
    for done in range(2, 6):
        judge(page, done, "Red")
    expect(page.get_by_text("You have judged all your games")).to_be_visible()
    page.context.close()

    assert (Choice.objects.filter(reviewer=reviewers[0]).count(), faults) == (6, [])
    assert not re.search(r"quillon|mine\.zip|[^\w-]bc[^\w-]", " ".join(fetched))
