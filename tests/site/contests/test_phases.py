from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.contests import entries, quota
from leitai.site.contests.editing import exposures_of
from tests.site.contests.fixtures import A_START, B_END, B_START, SECOND, phase_a, phase_b
from tests.site.samples import predictions, write_problem


def practise(client, slug="parity"):
    file = SimpleUploadedFile("predictions.csv", predictions())
    return client.post(f"/api/v1/problems/{slug}/submissions", {"file": file})


def test_one_second_before_the_change_is_a_and_the_instant_itself_is_b(cup, clock):
    cup.submit("ann")
    for moment, phase in ((B_START - SECOND, "A"), (B_START, "B")):
        clock.set(moment)
        pk = cup.post("ann").json()["id"]
        assert cup.team("ann").entries.get(pk=pk).track.phase.name == phase
        assert cup.client(None).get(f"{cup.api}/leaderboard").json()["phase"] == phase


def test_times_are_shown_in_the_contests_zone_and_name_it(cup):
    for path in (cup.url, f"{cup.url}submit/", "/contests/"):
        page = cup.client(None).get(path).text
        assert "2023-04-18 08:00 <small>UTC+8</small>" in page
        assert page.count("<time") == page.count("UTC+8</small></time>")


def test_one_rule_refuses_a_late_upload_by_form_and_by_api(cup, clock):
    cup.submit("ann")
    clock.set(B_END)
    file = SimpleUploadedFile("predictions.csv", predictions())
    by_form = cup.client("ann").post(f"{cup.url}problems/parity/submit/", {"file": file})
    for response in (by_form, cup.post("ann")):
        assert response.status_code == 403
        assert "closed at 2023-05-29 00:00 UTC+8" in response.text


def test_an_upload_received_in_time_counts_when_it_is_judged_later(cup, clock, run_jobs):
    cup.client("ann")
    clock.set(B_START - SECOND)
    cup.post("ann", 80)
    clock.set(B_END)
    run_jobs()
    assert cup.board("?phase=A") == [("ann", 80)]


def test_an_upload_received_in_time_counts_when_checking_it_outlasts_the_phase(cup, clock, monkeypatch):
    cup.client("ann")
    clock.set(B_START - SECOND)
    accept = entries.accept_upload

    def slowly(*arguments, **options):
        clock.set(B_END)
        return accept(*arguments, **options)

    monkeypatch.setattr(entries, "accept_upload", slowly)
    assert cup.post("ann").status_code == 201
    assert cup.team("ann").entries.get().track.phase.name == "A"


def test_nobody_joins_once_the_last_phase_is_over(make_cup, parity, clock):
    cup = make_cup(end=B_END)
    clock.set(B_START)
    assert cup.client("ann", join=False).post(f"{cup.api}/join").status_code == 403


def test_before_the_start_one_can_join_but_not_upload(cup, clock):
    clock.set(A_START - SECOND)
    response = cup.post("ann")
    assert (response.status_code, cup.rows()) == (403, [])
    assert "opens at 2023-04-18 08:00 UTC+8" in response.text


def test_uploading_needs_joining_and_joining_twice_changes_nothing(cup):
    cup.client("ann", join=False)
    assert cup.post("ann").status_code == 403
    for options in ({}, {"content_type": "application/json"}, {"data": b"", "content_type": "text/plain"}):
        assert cup.client("ann").post(f"{cup.api}/join", **options).json()["team"] == "ann"
    assert cup.contest.teams.count() == 1


@pytest.mark.parametrize(("needed", "let_in"), [(None, {"ann", "bob"}), (60, {"ann"})])
def test_a_phase_can_need_a_score_in_an_earlier_one(make_cup, parity, clock, needed, let_in):
    cup = make_cup(phase_a(), phase_b(requires="A", **({"requires_score": needed} if needed else {})))
    cup.submit("ann", 60)
    cup.submit("bob", 55)
    clock.set(B_START)
    assert {name for name in ("ann", "bob", "cy") if cup.post(name).status_code == 201} == let_in


def test_extra_time_keeps_the_phase_and_the_contest_open_for_one_team(make_cup, parity, clock, organiser):
    cup = make_cup(practice=True)
    cup.client("bob")
    quota.grant(cup.team("ann"), cup.phase(), organiser, minutes=30)
    clock.set(datetime(2023, 5, 26, 0, 29, 59))
    assert [cup.post(name).status_code for name in ("ann", "bob")] == [201, 403]
    assert practise(cup.client("bob")).status_code == 403
    clock.advance(seconds=1)
    assert "closed at 2023-05-26 00:30" in cup.post("ann").text
    assert practise(cup.client("bob")).status_code == 201


@pytest.mark.parametrize(("practice", "status"), [(True, 201), (False, 403)])
def test_a_hidden_problem_opens_for_practice_afterwards_if_the_contest_says_so(
    make_cup, parity, clock, practice, status
):
    cup = make_cup(practice=practice)
    assert "only through the contest" in practise(cup.client("ann")).text
    clock.set(B_START)
    assert practise(cup.client("ann")).status_code == status


def test_a_public_problem_is_hidden_until_its_phase_and_returns_afterwards(
    make_cup, problem, upload, clock, entrant
):
    upload(entrant, problem)
    cup = make_cup(phase_b())
    assert [str(one) for one in exposures_of(cup.contest)] == [
        "parity is not new. These users (1) have submitted to it: erin."
    ]
    statuses = []
    for moment in (A_START, B_START, B_END):
        clock.set(moment)
        statuses.append(practise(cup.client("ann")).status_code)
    assert statuses == [404, 403, 201]


def test_two_contests_share_a_problem_and_nothing_else(make_cup, parity, clock):
    first, second = make_cup(phase_a(total=1)), make_cup(phase_a(total=2), slug="other")
    make_cup(phase_b(), slug="later")
    first.submit("ann", 50)
    second.submit("ann", 90)
    assert (first.board(), second.board()) == ([("ann", 50)], [("ann", 90)])
    assert (first.left("ann"), second.left("ann")) == (0, 1)
    assert first.client(None).get("/problems/parity/").status_code == 200
    clock.set(B_START - SECOND)
    assert first.client(None).get("/problems/parity/").status_code == 200


def test_a_download_opens_with_its_phase_and_to_entrants(make_cup, parity, tmp_path, clock):
    (tmp_path / "b-data.txt").write_text("for B")
    cup = make_cup(phase_a(), phase_b(downloads=["b-data.txt"]))
    url = f"{cup.url}downloads/{cup.phase('B').downloads.get().pk}/"
    assert cup.client("ann").get(url).status_code == 404
    assert "b-data" not in cup.client("ann").get(f"{cup.url}submit/").text
    clock.set(B_START)
    assert b"".join(cup.client("ann").get(url).streaming_content) == b"for B"
    assert cup.client("bob", join=False).get(url).status_code == 403


def test_where_phases_overlap_the_upload_can_name_its_own(make_cup, parity, tmp_path):
    write_problem(tmp_path / "second")
    cup = make_cup(phase_a(), phase_a(name="Side", problems=["parity", "second"]))
    cup.submit("ann", 50)
    cup.submit("ann", 70, query="?phase=Side")
    assert (cup.board(), cup.board("?phase=Side")) == ([("ann", 50)], [("ann", 70)])
