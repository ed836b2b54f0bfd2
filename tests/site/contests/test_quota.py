from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.accounts.models import AuditEntry
from leitai.site.contests import quota
from leitai.site.contests.schedule import day_around, written
from leitai.site.problems.cache import folder_of
from leitai.site.submissions.corrections import set_voided
from leitai.site.submissions.rejudging import start_rejudge
from tests.site.contests.fixtures import phase_a
from tests.site.samples import write_problem


def test_the_day_is_the_contests_calendar_day(cup, clock):
    clock.set(datetime(2023, 4, 20, 7, 59))  # the first of these is still yesterday in UTC
    for _ in range(3):
        cup.submit("ann", judged=False)
        clock.advance(hours=1)
    clock.set(datetime(2023, 4, 20, 23, 59, 59))
    refused = cup.post("ann")
    assert refused.status_code == 429
    assert "2023-04-21 00:00 UTC+8" in refused.json()["detail"]
    clock.advance(seconds=1)
    assert cup.left("ann") == 3


def test_attempts_left_and_the_reset_time_are_shown(cup):
    cup.submit("ann")
    page = cup.client("ann").get(f"{cup.url}submit/").text
    assert "<b>2</b> / 3" in page
    assert "2023-04-21 00:00 <small>UTC+8</small>" in page


@pytest.mark.parametrize(
    ("day", "hours"), [(datetime(2023, 3, 26, 12), 23), (datetime(2023, 10, 29, 12), 25)]
)
def test_a_day_on_which_clocks_change_has_its_true_length(day, hours):
    first, after = day_around(day.replace(tzinfo=UTC), ZoneInfo("Europe/Bucharest"))
    assert after - first == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("zone", "text"),
    [("UTC", "12:00 UTC"), ("Asia/Kolkata", "17:30 UTC+5:30"), ("America/St_Johns", "08:30 UTC-3:30")],
)
def test_a_time_is_written_with_its_offset(zone, text):
    assert written(datetime(2023, 1, 5, 12, tzinfo=UTC), ZoneInfo(zone)) == f"2023-01-05 {text}"


def test_a_total_limit_outlasts_the_day(make_cup, parity, clock):
    cup = make_cup(phase_a(per_day=2, total=3))
    statuses = []
    for _ in range(3):
        statuses.append([cup.post("ann").status_code for _ in range(3)])
        clock.advance(days=1)
    assert statuses == [[201, 201, 429], [201, 429, 429], [429, 429, 429]]


@pytest.mark.parametrize(
    ("keys", "second", "accepted"),
    [({}, {}, 2), ({"shared_limits": True}, {}, 1), ({}, {"per_day": 2}, 3)],
)
def test_limits_count_by_problem_unless_they_are_shared(make_cup, parity, tmp_path, keys, second, accepted):
    write_problem(tmp_path / "second")
    cup = make_cup(phase_a(problems=["parity", {"problem": "second", **second}], per_day=1, **keys))
    statuses = [cup.post("ann", problem=slug).status_code for slug in ["parity", "second"] * 3]
    assert statuses.count(201) == accepted


def test_a_cancelled_upload_costs_nothing(cup):
    queued = cup.submit("ann", judged=False)
    assert cup.left("ann") == 2
    assert cup.client("ann").post(f"/api/v1/submissions/{queued.pk}/cancel").status_code == 200
    assert cup.left("ann") == 3


def test_a_refused_upload_is_free_and_a_failed_run_is_not(cup):
    file = SimpleUploadedFile("entry.zip", b"PK\x03\x04 cut short")
    assert cup.client("ann").post(f"{cup.api}/problems/parity/submissions", {"file": file}).status_code == 400
    assert cup.left("ann") == 3
    assert cup.submit("ann", content=b"neither,of\nthe,columns\n").verdict == "OE"
    assert cup.left("ann") == 2


def test_a_fault_of_the_problem_is_free_and_stays_so_after_a_rejudge(cup, organiser, run_jobs):
    problem = cup.phase().tracks.get().problem
    answers = folder_of(problem.version) / "test/output/answers.csv"
    sound = answers.read_bytes()
    answers.write_bytes(b"")
    try:
        assert cup.submit("ann", 80).verdict == "DE"
    finally:
        answers.write_bytes(sound)
    assert (cup.left("ann"), cup.board()) == (3, [])
    start_rejudge(problem.version, organiser)
    run_jobs()
    assert (cup.left("ann"), cup.board()) == (3, [("ann", 80)])


def test_a_voided_entry_still_cost_its_attempt(cup, organiser):
    set_voided(cup.submit("ann"), True, organiser, "copied")
    assert cup.left("ann") == 2


def test_a_granted_attempt_is_logged_and_can_be_used_once(make_cup, parity, organiser, clock):
    cup = make_cup(phase_a(per_day=1))
    cup.submit("ann")
    quota.grant(cup.team("ann"), cup.phase(), organiser, attempts=1)
    assert [cup.post("ann").status_code for _ in range(2)] == [201, 429]
    clock.advance(days=1)
    assert cup.left("ann") == 1
    assert str(AuditEntry.objects.filter(scope="contest:cup").last()) == "Granted ann extra attempts in A: 1"
