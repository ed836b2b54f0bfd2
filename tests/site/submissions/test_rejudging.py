import shutil

import pytest
from django.conf import settings

from leitai.site.jobs.models import Job
from leitai.site.problems.loading import update_problem
from leitai.site.submissions import judging, rejudging
from leitai.site.submissions.models import COSTS_ATTEMPT, Judgement, Rejudge, Submission
from leitai.site.submissions.rejudging import abandon, changes, outdated, start_rejudge, switch
from tests.site.samples import write_problem


@pytest.fixture
def correct(problem, tmp_path):
    """Changes the answers, so that what scored 80 scores 100, and what scored 100 scores 80."""
    return lambda **options: update_problem(problem, write_problem(tmp_path / "parity", 80), None, **options)


@pytest.fixture
def board(as_user):
    rows = lambda: as_user(None).get("/api/v1/problems/parity/leaderboard").json()["rows"]  # noqa: E731
    return lambda: [(row["user"], row["score"]) for row in rows()]


def test_the_board_switches_at_once_and_quotas_and_times_are_untouched(
    as_user, make_user, problem, upload, run_jobs, correct, board
):
    first = upload(make_user("ada"), problem, 100)
    upload(make_user("bo"), problem, 80)
    spent = list(Submission.objects.filter(COSTS_ATTEMPT).values_list("pk", "created_at"))
    version = correct()
    assert (version.number, outdated(version).count()) == (2, 2)

    start_rejudge(version, None)
    run_jobs(most=1)
    assert board() == [("ada", 100), ("bo", 80)]
    assert as_user(first.user).post(f"/api/v1/submissions/{first.pk}/cancel").status_code == 409
    run_jobs()
    assert board() == [("bo", 100), ("ada", 80)]
    assert list(Submission.objects.filter(COSTS_ATTEMPT).values_list("pk", "created_at")) == spent
    assert not outdated(version).exists()


def test_of_equal_scores_the_earlier_upload_ranks_first_also_after_a_rejudge(
    make_user, problem, upload, run_jobs, correct, board
):
    zoe, ada = make_user("zoe"), make_user("ada")
    for user in (ada, zoe, ada, zoe):
        upload(user, problem, 100 if Submission.objects.exists() else 50)
    assert board() == [("zoe", 100), ("ada", 100)]
    start_rejudge(correct(), None)
    run_jobs()
    assert board() == [("zoe", 80), ("ada", 80)]


def test_a_preview_waits_and_takes_in_uploads_judged_meanwhile(
    make_user, problem, upload, run_jobs, correct, board
):
    moved = upload(make_user("ada"), problem, 100)
    upload(make_user("same"), problem, 90)
    rejudge = start_rejudge(correct(use=False), None, automatic=False)
    upload(make_user("late"), problem, 80)
    assert [judgement.submission for judgement in changes(rejudge)] == [moved]
    assert board() == [("ada", 100), ("same", 90), ("late", 80)]

    assert not switch(rejudge)
    run_jobs()
    assert board() == [("late", 100), ("same", 90), ("ada", 80)]
    assert upload(make_user("next"), problem, 80).public_score == 100


def test_an_abandoned_rejudge_changes_nothing(entrant, problem, upload, run_jobs, correct, board):
    upload(entrant, problem)
    upload(entrant, problem)
    rejudge = start_rejudge(correct(), None)
    run_jobs(most=1)
    abandon(rejudge)
    run_jobs()
    assert (board(), Judgement.objects.count()) == ([("erin", 100)], 2)


def test_a_rejudge_that_would_wipe_out_a_score_waits_for_a_person(entrant, problem, upload, run_jobs, board):
    submission = upload(entrant, problem)
    (settings.DATA_FOLDER / "files" / submission.upload).unlink()
    start_rejudge(problem.version, None)
    run_jobs()
    assert (board(), Rejudge.objects.get().finished) == ([("erin", 100)], False)


def test_one_submission_can_be_rejudged_alone(as_user, author, entrant, problem, upload, run_jobs, correct):
    submissions = [upload(entrant, problem) for _ in range(2)]
    correct()
    as_user(author).post("/problems/parity/rejudge/", {"submission": submissions[1].pk})
    run_jobs()
    assert list(Submission.objects.order_by("pk").values_list("public_score", flat=True)) == [100, 80]


def test_a_run_that_data_was_corrected_under_is_run_again(entrant, problem, upload, correct, monkeypatch):
    real = judging.run_judgement

    def corrected_meanwhile(judgement, version):
        return (real(judgement, version), correct())[0]

    monkeypatch.setattr(judging, "run_judgement", corrected_meanwhile)
    assert upload(entrant, problem, 100).public_score == 80


def test_a_worker_without_the_data_fetches_it_and_gets_the_same_split(entrant, make_problem, upload):
    problem = make_problem(public_fraction=0.5)
    scores = [upload(entrant, problem, score).public_score for score in (25, 50, 75)]
    shutil.rmtree(settings.CACHE_FOLDER / "problems")
    assert [upload(entrant, problem, score).public_score for score in (25, 50, 75)] == scores


def test_a_large_rejudge_joins_the_queue_a_batch_at_a_time(
    entrant, problem, upload, run_jobs, correct, monkeypatch
):
    monkeypatch.setattr(rejudging, "JOBS_AT_ONCE", 2)
    for _ in range(5):
        upload(entrant, problem)
    start_rejudge(correct(), None)
    assert Job.objects.count() == 3  # two judgements, and the job that queues the next two
    run_jobs()
    assert list(Submission.objects.values_list("public_score", flat=True)) == [80] * 5


def test_a_switch_replaces_the_verdict_too(entrant, problem, upload, run_jobs):
    submission = upload(entrant, problem)
    Submission.objects.update(verdict="RE", public_score=None)
    start_rejudge(problem.version, None)
    run_jobs()
    submission.refresh_from_db()
    assert (submission.verdict, submission.public_score, submission.judgement.rejudge.finished) == (
        "OK",
        100,
        True,
    )
