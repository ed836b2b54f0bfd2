from datetime import UTC, datetime

import pytest

from leitai.site.contests.models import Contest
from tests.site.contests.fixtures import B_START, Cup

PHASE = {"name": "A", "start": "2023-04-18T08:00", "end": "2023-05-26T00:00", "per_day": 3}


@pytest.fixture
def olga(as_user, organiser, clock):
    return as_user(organiser)


def test_an_organiser_builds_a_contest_in_the_browser(
    olga, problem, upload, entrant, as_user, run_jobs, clock
):
    upload(entrant, problem)
    new_phase = olga.post("/new-contest/", {"title": "Cup", "slug": "cup", "timezone": "Asia/Shanghai"}).url
    desk = "/contests/cup/manage/"
    assert olga.post(f"{desk}act/", {"published": "yes"}).status_code == 400
    status = olga.post(new_phase, PHASE | {"problems": [problem.pk]}, follow=True)
    assert "have submitted to it: erin" in status.text
    settings = {"title": "Cup", "timezone": "Asia/Shanghai", "counts": "best", "team_size": 2}
    assert (
        olga.post(f"{desk}settings/", settings | {"questions": "School | 学校\r\n\r\n? Phone"}).status_code
        == 302
    )
    finals = {
        "phase": Contest.objects.get().phases.get().pk,
        "top": 4,
        "finalists": 2,
        "deadline": "2023-06-01T00:00",
    }
    finals |= {
        "board_weight": 1,
        "review_weight": 1,
        "defence_weight": 0,
        "review": "Ideas | 创意：40\nCode: 60",
    }
    assert olga.post(f"{desk}finals/", finals | {"reviewer_names": "erin, arlo"}).status_code == 302
    assert olga.post(f"{desk}prizes/", {"name": "Gold", "first": 1}).status_code == 302
    assert as_user(entrant).get("/contests/cup/").status_code == 404
    olga.post(f"{desk}act/", {"published": "yes"})

    cup = Cup(Contest.objects.get(), as_user, run_jobs, clock)
    cup.submit("ann", 80)
    assert cup.board() == [("ann", 80)]
    assert cup.phase().start == datetime(2023, 4, 18, tzinfo=UTC)
    assert [(one["text"], one["required"]) for one in cup.contest.questions] == [
        ("School", True),
        ("Phone", False),
    ]
    assert [(one.name, one.points) for one in cup.contest.finals.rubric("review")] == [
        ("Ideas", 40),
        ("Code", 60),
    ]
    assert "School | 学校\n? Phone" in olga.get(f"{desk}settings/").text
    assert "Ideas | 创意: 40" in olga.get(f"{desk}finals/").text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"end": "2023-04-01T00:00"}, "must end after it starts"),
        ({"name": "B"}, "another phase has this name"),
        ({"per_day": 10**12}, "less than or equal"),
        ({"end": "9999-12-31T23:59"}, "Check the year"),
        ({"problems": []}, "at least one problem"),
    ],
)
def test_a_wrong_phase_is_shown_again_with_the_cause(cup, olga, change, cause):
    data = PHASE | {"problems": [cup.phase().tracks.get().problem_id]} | change
    assert cause in olga.post(f"{cup.url}manage/phases/{cup.phase().pk}/", data).text


def test_a_phase_is_ended_and_released_by_hand_and_then_stays_closed(make_cup, parity, olga):
    cup = make_cup()
    cup.submit("ann")
    page = f"{cup.url}manage/phases/{cup.phase().pk}/"
    assert [olga.post(f"{page}act/", {step: ""}).status_code for step in ("release", "end", "release")] == [
        409,
        302,
        302,
    ]
    assert cup.post("ann").status_code == 403
    reopened = PHASE | {"end": B_START.isoformat(), "problems": [cup.phase().tracks.get().problem_id]}
    assert "hide its final scores" in olga.post(page, reopened).text
    grant = {"grant": "", "phase": cup.phase().pk, "minutes": 60}
    assert olga.post(f"{cup.url}manage/teams/{cup.team('ann').pk}/act/", grant).status_code == 400
    assert cup.post("ann").status_code == 403
