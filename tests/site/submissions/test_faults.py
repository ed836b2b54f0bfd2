import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.accounts.models import AuditEntry
from leitai.site.problems.loading import add_problem
from leitai.site.submissions.intake import accept_upload
from leitai.site.submissions.models import COSTS_ATTEMPT, Fault, Submission
from tests.site.samples import write_problem

SCORER = """
def score(answers, predictions):
    return {"score": 100 / float(next(predictions.iterdir()).read_text())}
"""


@pytest.fixture
def send(author, entrant, tmp_path, run_jobs):
    """To a problem whose scorer divides 100 by the number that it is sent."""
    folder = write_problem(tmp_path / "fragile", metric={"name": "script", "scale": "percent"})
    (folder / "scorer").mkdir()
    (folder / "scorer/score.py").write_text(SCORER)
    problem = add_problem(folder, author=author)

    def send(number, user=entrant):
        submission = accept_upload(user, problem, SimpleUploadedFile("number.csv", number.encode()))
        run_jobs()
        return Submission.objects.get(pk=submission.pk)

    return send


@pytest.mark.parametrize("number", ["0", "nan"])
def test_a_scorer_that_fails_costs_nothing_is_reported_and_stops_no_one(
    as_user, entrant, organiser, send, number
):
    failed, following = send(number), send("2")
    assert (failed.verdict, following.public_score) == ("DE", 50)
    assert list(Submission.objects.filter(COSTS_ATTEMPT)) == [following]
    assert "failed on the site" in as_user(organiser).get("/ranking/").text
    assert "ZeroDivision" not in as_user(entrant).get(failed.get_absolute_url()).text
    assert as_user(organiser).get(failed.get_absolute_url()).status_code == 200


def test_repeated_faults_hold_that_entrants_queue_until_an_organiser_clears_them(
    as_user, entrant, organiser, make_user, send, run_jobs
):
    assert [send("0").verdict for _ in range(3)] == ["DE"] * 3
    held = send("1")
    assert as_user(entrant).get(f"/api/v1/submissions/{held.pk}").json()["held"]
    assert (held.status, send("1", make_user("other")).verdict) == ("queued", "OK")

    as_user(organiser).post(f"/faults/{Fault.objects.get().pk}/clear/")
    run_jobs()
    assert Submission.objects.get(pk=held.pk).public_score == 100
    assert str(AuditEntry.objects.last()) == "Cleared the faults of erin on fragile"


def test_a_prediction_of_nan_is_the_entrants_fault_and_breaks_no_page(
    as_user, entrant, make_problem, run_jobs
):
    problem = make_problem(metric="rmse")
    content = "id,label\n" + "".join(f"{row},nan\n" for row in range(20))
    submission = accept_upload(entrant, problem, SimpleUploadedFile("nan.csv", content.encode()))
    run_jobs()
    assert (Submission.objects.get().verdict, problem.bests.count()) == ("OE", 0)
    for path in (submission.get_absolute_url(), "/submissions/", "/problems/parity/leaderboard/"):
        assert as_user(entrant).get(path).status_code == 200
