"""Crawls everything that an outsider can reach, to see that nothing hidden moves it or appears in it."""

import html
import re
from urllib.parse import urljoin

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from leitai.site.contests.board.ledger import rebuild
from leitai.site.contests.release import release, release_what_is_due, take_back
from leitai.site.refusal import RefusalError
from leitai.site.submissions.models import Judgement, Submission
from tests.judge.test_codabench_shapes import COUNT, HITS, bundle, imported
from tests.site.contests.fixtures import B_END, B_START, SECOND, phase_a, phase_b
from tests.site.samples import SECRET, write_problem, write_script_problem, zipped

NOT_FOLLOWED = ("/static/", "/help/", "/accounts/", "/language/", "/api/v1/docs", "/discussions/new")
LINK = re.compile(r'href="([^"#]+)')
TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def crawl(cup, name):
    client, found = cup.client(name), {}
    waiting = ["/", "/api/v1/problems", "/api/v1/submissions", "/api/v1/contests", cup.api]
    waiting += [f"{cup.api}/leaderboard{query}" for query in ("", "?view=private", "?phase=B")]
    waiting += [f"{cup.url}leaderboard{end}?view=private" for end in ("/", ".csv", ".json")]
    waiting += [f"/api/v1/submissions/{pk}" for pk in Submission.objects.values_list("pk", flat=True)]
    while waiting:
        if (url := waiting.pop()) in found or url.startswith(NOT_FOLLOWED) or not url.startswith("/"):
            continue
        response = client.get(url)
        assert response.status_code < 500, url
        content = b"".join(response.streaming_content) if response.streaming else response.content
        found[url] = TOKEN.sub("", content.decode(errors="replace"))
        waiting += [urljoin(url, html.unescape(link)) for link in LINK.findall(found[url])]
    return found


@pytest.fixture
def split(tmp_path):
    return write_problem(tmp_path / "parity", public_fraction=0.5)


def test_no_page_reply_or_export_depends_on_a_private_score_before_the_release(
    make_cup, split, clock, organiser
):
    cup = make_cup(prize=[{"name": "Cup", "places": 1}], finals={"top": 2, "finalists": 1, "deadline": B_END})
    for name, score in (("ann", 95), ("bob", 70), ("ann", 40)):
        cup.submit(name, score)
    clock.set(B_START)
    before = [crawl(cup, name) for name in (None, "ann")]
    assert {f"{cup.url}leaderboard.csv?phase=A", f"{cup.url}finals/", "/users/ann/"} <= before[1].keys()
    noise = np.arange(99, dtype="<f4").tobytes()
    Judgement.objects.update(
        private_score=100 - F("private_score"), private_replicates=noise, private_metrics={}
    )
    Submission.objects.update(private_score=100 - F("private_score"))
    rebuild(cup.phase())
    assert [crawl(cup, name) for name in (None, "ann")] == before
    assert cup.board("?view=private", "olga") == [("bob", 30), ("ann", 5)]


def test_the_release_shows_the_private_score_of_the_entry_that_was_best_in_public(
    make_cup, split, clock, organiser
):
    cup = make_cup()
    sent = [cup.submit("ann", score) for score in range(30, 80, 5)]
    chosen = max(sent, key=lambda one: one.public_score)
    uneven = next(one for one in sent if one.public_score != pytest.approx(one.private_score))
    score_shown = lambda: cup.client("ann").get(f"/api/v1/submissions/{uneven.pk}").json()["score"]  # noqa: E731
    with pytest.raises(RefusalError, match="can still upload"):
        release(cup.phase(), organiser)
    clock.set(B_START)
    assert (cup.rows()[0]["score"], score_shown()) == (chosen.public_score, uneven.public_score)
    release(cup.phase(), organiser)
    assert (cup.rows()[0]["score"], score_shown()) == (chosen.private_score, uneven.private_score)
    take_back(cup.phase(), organiser)
    assert (cup.rows()[0]["score"], score_shown()) == (chosen.public_score, uneven.public_score)


def test_a_timed_release_waits_while_another_contest_uses_the_same_hidden_data(
    make_cup, split, clock, organiser
):
    cup = make_cup(phase_a(release=B_START))
    make_cup(phase_b(), slug="other")
    for moment in (B_START - SECOND, B_START, B_END - SECOND):
        clock.set(moment)
        release_what_is_due()
        assert not cup.phase().released
    with pytest.raises(RefusalError, match="same hidden data"):
        release(cup.phase(), organiser)
    clock.set(B_END)
    release_what_is_due()
    assert cup.phase().released


def test_an_imported_hidden_column_stays_hidden_while_a_phase_uses_its_task(
    make_cup, tmp_path, clock, organiser
):
    columns = [HITS, {"key": "final", "index": 1, "hidden": True}]
    imported(
        tmp_path, bundle({"scoring/score.sh": f"{COUNT}echo 'final: 9753' >> $2/scores.txt"}, columns=columns)
    )
    task = {"problems": ["out/task-0"]}
    cup = make_cup(phase_a(**task), phase_b(**task))
    submission = cup.submit("ann", content=zipped({"hits.txt": "7"}), problem="task-0")
    assert submission.judgement.private_metrics["final"] == 9753
    page = cup.client("ann").get(submission.get_absolute_url()).text
    assert "<dt>final</dt>" not in page
    clock.set(B_START)
    with pytest.raises(RefusalError, match="same hidden data"):
        release(cup.phase(), organiser)


def test_a_problem_of_a_later_phase_is_named_nowhere_and_answers_like_one_that_does_not_exist(
    make_cup, parity, tmp_path, clock
):
    write_problem(tmp_path / "zebra", tags=["zebra"])
    cup = make_cup(phase_a(), phase_b(problems=["zebra"]))
    cup.submit("ann")
    assert [url for url, text in crawl(cup, "ann").items() if "zebra" in text.lower()] == []
    for path in (
        "/problems/{}/",
        "/problems/{}/download/",
        "/problems/{}/files/public/train.csv",
        "/api/v1/problems/{}",
    ):
        assert cup.client("ann").get(path.format("zebra")).status_code == 404
    assert cup.post("ann", problem="zebra").json() == cup.post("ann", problem="nothing").json()
    clock.set(B_START)
    assert "Zebra" in cup.client(None).get(cup.url).text


def test_what_a_run_prints_or_raises_reaches_neither_its_entrant_nor_a_teammate(make_cup, tmp_path):
    write_script_problem(tmp_path / "parity")
    cup = make_cup(phase_a(per_day=3), team_size=2)
    cup.form_team("Pair", "ann", "bob")
    file = SimpleUploadedFile(
        "entry.zip", zipped({"start.sh": "cat data/input/note.txt | tee /dev/stderr\nexit 1\n"})
    )
    cup.client("ann").post(f"{cup.api}/problems/parity/submissions", {"file": file})
    cup.run_jobs()
    submission = Submission.objects.get()
    assert (submission.verdict, SECRET in submission.judgement.log, cup.left("bob")) == ("RE", True, 2)
    pages = crawl(cup, "bob")
    assert submission.get_absolute_url() in pages
    assert [url for url, text in pages.items() if SECRET in text or "hidden-case" in text] == []
