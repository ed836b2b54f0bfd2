import math
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leitai.judge.catalogue.runs import SCORED
from leitai.judge.result import Chart, Result
from leitai.site.forum.posting import reply, start_thread
from leitai.site.submissions.judging import adopt, fill


def listed(client, query):
    return [
        int(pk) for pk in re.findall(r'href="/submissions/(\d+)/"', client.get(f"/submissions/?{query}").text)
    ]


def test_filters_narrow_the_list(as_user, entrant, author, organiser, problem, make_problem, upload):
    own, other = upload(entrant, problem).pk, upload(author, make_problem("second-one")).pk
    queued = upload(author, problem, judged=False).pk
    client = as_user(organiser)
    assert listed(client, "") == [queued, other, own]
    assert listed(client, "user=ERIN") == [own]
    assert listed(client, "problem=parity&verdict=OK") == [own]
    assert listed(client, "problem=second") == [other]
    assert listed(client, "verdict=waiting") == [queued]
    assert listed(client, f"before={other}") == [own]
    assert (
        listed(client, "user=nobody") == listed(client, "problem=nothing") == listed(client, "mine=1") == []
    )


@pytest.mark.parametrize("value", ["-1", "9" * 40, "²", "%00", "%FF", "'", ""])
def test_no_value_in_an_address_breaks_a_page(as_user, organiser, problem, value):
    names = ["page", "before", "q", "tag", "metric", "status", "user", "problem", "verdict", "offset", "role"]
    query = "&".join(f"{name}={value}" for name in names)
    client = as_user(organiser)
    pages = ["submissions/", "problems/", "ranking/", "discussions/", "manage/users/", "api/v1/ranking"]
    pages += ["api/v1/submissions", f"submissions/{value}/", f"api/v1/submissions/{value}", f"users/{value}/"]
    assert {client.get(f"/{page}?{query}").status_code for page in pages} <= {200, 400, 404, 422}


def test_the_number_of_queries_does_not_grow_with_the_rows_shown(
    as_user, entrant, organiser, make_user, problem, make_problem, upload
):
    upload(entrant, problem)
    thread = start_thread(organiser, "News", "Hello", problem=problem, announcement=True)
    pages = [
        "/",
        "/problems/",
        "/submissions/",
        "/ranking/",
        "/discussions/",
        "/users/erin/",
        "/manage/users/",
    ]
    pages += [f"/problems/parity/{tab}" for tab in ("", "leaderboard/", "submissions/", "discussion/")]
    pages += [thread.get_absolute_url(), "/manage/log/", "/api/v1/problems", "/api/v1/submissions"]
    clients = [as_user(entrant), as_user(organiser)]

    def queries(client, page):
        client.get(page)  # fills the caches that last until a board changes
        with CaptureQueriesContext(connection) as captured:
            client.get(page)
        return sum("pages_options" not in query["sql"] for query in captured)

    few = {(n, page): queries(client, page) for n, client in enumerate(clients) for page in pages}
    for n in range(4):
        user, another = make_user(f"user{n}"), make_problem(f"problem{n}")
        for pair in ((user, problem), (entrant, another), (entrant, problem)):
            upload(*pair)
        start_thread(organiser, "News", "Hello", problem=another, announcement=True)
        reply(user, thread, "Hello")
    assert {(n, page): queries(client, page) for n, client in enumerate(clients) for page in pages} == few


def test_a_scorers_charts_are_drawn_in_the_readers_language(as_user, entrant, problem, upload):
    submission = upload(entrant, problem, judged=False)
    chart = Chart("Moving", "Speed", ("slow", "fast"), {"Yours": (0.25, math.nan)}, zh={"Speed": "速度"})
    judgement = submission.judgements.get()
    fill(judgement, problem.version, Result(SCORED, score=1, public_score=1, charts=(chart,)))
    adopt(submission, judgement)
    page = as_user(entrant, **{"Accept-Language": "zh"}).get(submission.get_absolute_url()).text
    assert "<h3>速度</h3>" in page
    assert "<title>slow: 0.25</title>" in page


def test_a_remembered_row_is_neither_stale_nor_another_readers(as_user, entrant, problem, upload):
    link, stranger = f'href="{upload(entrant, problem, 70).get_absolute_url()}"', as_user(None)
    assert link in as_user(entrant).get("/submissions/").text
    assert link not in stranger.get("/submissions/").text
    problem.title, problem.passing = "Renamed", 75
    problem.save()
    page = stranger.get("/submissions/").text
    assert ("Renamed" in page, "Below pass" in page) == (True, True)
    assert "未入级" in as_user(None, **{"Accept-Language": "zh"}).get("/submissions/").text
