import pytest

from leitai.site.jobs.line import place_of, waiting
from leitai.site.jobs.models import Job, Worker
from leitai.site.jobs.worker import Shift
from leitai.site.submissions.judging import MOST_STARTS, judge_upload
from leitai.site.submissions.models import COSTS_ATTEMPT, Judgement, Submission
from leitai.site.submissions.rejudging import start_rejudge
from leitai.site.submissions.signals import results_changed


def test_one_users_flood_does_not_starve_another(entrant, make_user, problem, upload, run_jobs):
    flood = [upload(entrant, problem, judged=False) for _ in range(20)]
    run_jobs(most=5)
    other = upload(make_user("patient"), problem, judged=False)
    assert place_of(other.job_subject) == 3
    assert place_of(flood[-1].job_subject) == 16


def test_a_stream_of_newcomers_does_not_starve_the_one_who_flooded(
    entrant, make_user, problem, upload, run_jobs
):
    flood = [upload(entrant, problem, judged=False) for _ in range(3)]
    for n in range(8):
        upload(make_user(f"newcomer{n}"), problem, judged=False)
        run_jobs(most=1)
    assert Submission.objects.get(pk=flood[-1].pk).status == "done"


def test_a_rejudge_waits_behind_new_uploads(entrant, problem, upload):
    upload(entrant, problem)
    start_rejudge(problem.version, None)
    assert place_of(upload(entrant, problem, judged=False).job_subject) == 1


def test_a_cancelled_submission_is_never_judged_and_costs_nothing(as_user, entrant, problem, upload):
    submission = upload(entrant, problem, judged=False)
    report = as_user(entrant).post(f"/api/v1/submissions/{submission.pk}/cancel").json()
    assert (report["status"], report["cancelled"], report["verdict"]) == ("done", True, None)
    assert not waiting().exists()
    judge_upload(Judgement.objects.get().pk)  # as if a worker had the job in hand already
    assert Submission.objects.get().status == "cancelled"
    assert not Submission.objects.filter(COSTS_ATTEMPT).exists()


def test_a_running_submission_cannot_be_cancelled(as_user, entrant, problem, upload):
    submission = upload(entrant, problem, judged=False)
    Submission.objects.update(status="running")
    assert as_user(entrant).post(f"/api/v1/submissions/{submission.pk}/cancel").status_code == 409


def test_a_job_that_runs_twice_gives_one_result(entrant, problem, upload):
    heard = []
    upload(entrant, problem, judged=False)
    results_changed.connect(listener := lambda submission, **_: heard.append(submission.verdict))
    for _ in range(2):
        judge_upload(Judgement.objects.get().pk)
    results_changed.disconnect(listener)
    assert heard == ["OK"]


def test_an_upload_that_keeps_killing_its_worker_ends_as_the_judges_fault(entrant, problem, upload, run_jobs):
    upload(entrant, problem, judged=False)
    Judgement.objects.update(starts=MOST_STARTS)
    run_jobs()
    assert Submission.objects.get().verdict == "IE"


@pytest.mark.parametrize("alive", [True, False])
def test_pages_say_when_no_worker_is_alive(as_user, entrant, problem, upload, alive):
    submission = upload(entrant, problem, judged=False)
    Worker.objects.create(
        name="one", host="here", pid=1, **({} if alive else {"seen_at": "2020-01-01T00:00Z"})
    )
    for path in (submission.get_absolute_url(), "/submissions/"):
        assert ("No judge worker is running" in as_user(entrant).get(path).text) != alive


def test_only_a_worker_with_a_gpu_is_offered_a_gpu_problem_and_pages_say_so(
    as_user, entrant, problem, upload
):
    plain = upload(entrant, problem, judged=False)
    problem.rules["runtime"] = {"image": "local/cuda", "gpu": True}
    problem.save()
    special = upload(entrant, problem, judged=False)
    Job.objects.update(due_at="2020-01-01T00:00Z")
    offered = {gpu: [job.subject for job in Shift("one", gpu).next_jobs()] for gpu in (False, True)}
    assert offered == {False: [plain.job_subject], True: [special.job_subject]}
    Worker.objects.create(name="one", host="here", pid=1)
    assert "No worker with a GPU" in as_user(entrant).get(special.get_absolute_url()).text


def test_a_waiting_page_is_sent_again_only_when_something_changed(
    as_user, entrant, problem, upload, run_jobs
):
    url, client = (
        upload(entrant, problem, judged=False).get_absolute_url(),
        as_user(entrant, **{"HX-Request": "true"}),
    )
    seen = {"seen": client.get(url).context["state"]}
    assert client.get(url, seen).status_code == 204
    run_jobs()
    assert "100.00" in client.get(url, seen).text
