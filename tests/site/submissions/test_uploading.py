import errno
import hashlib
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import F

from leitai.site.jobs.models import Job
from leitai.site.locks import locked
from leitai.site.problems.loading import add_problem
from leitai.site.refusal import RefusalError
from leitai.site.storage import DurableFolder
from leitai.site.submissions import intake
from leitai.site.submissions.models import COSTS_ATTEMPT, Submission
from tests.site.samples import COPY_INPUTS, predictions, write_script_problem, zipped


def send(client, content, name="predictions.csv", slug="parity", **options):
    file = SimpleUploadedFile(name, content)
    return client.post(f"/api/v1/problems/{slug}/submissions", {"file": file}, **options)


def stored_uploads():
    return set(filter(lambda path: path.is_file(), default_storage.base_location.glob("uploads/*/*")))


@pytest.fixture
def echo(author, tmp_path):
    return add_problem(write_script_problem(tmp_path / "echo"), author=author)


def test_an_upload_is_queued_and_then_done_with_its_verdict_and_score(as_user, entrant, problem, run_jobs):
    client = as_user(entrant)
    accepted = send(client, predictions(85))
    assert (accepted.status_code, list(accepted.json())) == (201, ["id"])
    url = f"/api/v1/submissions/{accepted.json()['id']}"
    waiting = {"status": "queued", "verdict": None, "score": None, "place": 1, "stalled": True}
    assert client.get(url).json().items() >= waiting.items()
    run_jobs()
    done = {"status": "done", "verdict": "OK", "score": 85, "tier": "expected", "run": None}
    assert client.get(url).json().items() >= done.items()


def test_a_zip_with_a_parent_folder_is_refused_naming_the_folder_and_nothing_is_kept(as_user, entrant, echo):
    before = stored_uploads()
    refused = send(as_user(entrant), zipped({"my-entry/start.sh": COPY_INPUTS}), "entry.zip", "echo")
    assert refused.status_code == 400
    assert "my-entry" in refused.json()["detail"]
    assert "contents" in refused.json()["detail"]
    assert (Submission.objects.count(), Job.objects.count(), stored_uploads()) == (0, 0, before)


def test_a_refusal_comes_in_the_readers_language(as_user, entrant, echo):
    refused = send(as_user(entrant, **{"Accept-Language": "zh-CN"}), b"not a zip", "entry.zip", "echo")
    assert any("一" <= letter <= "鿿" for letter in refused.json()["detail"])


def test_a_zip_from_windows_or_macos_scores_the_same_and_is_stored_unchanged(
    as_user, entrant, echo, run_jobs
):
    content = zipped(
        {
            "start.sh": "\ufeffbash 脚本/run.sh\r\n",
            "脚本\\run.sh": COPY_INPUTS,
            "__MACOSX/._start.sh": "\0",
            ".DS_Store": "\0",
        }
    )
    client = as_user(entrant)
    pk = send(client, content, "我的 提交.zip", "echo").json()["id"]
    run_jobs()
    assert client.get(f"/api/v1/submissions/{pk}").json()["score"] == 100
    assert b"".join(client.get(f"/submissions/{pk}/file/").streaming_content) == content
    assert Submission.objects.get().sha256 == hashlib.sha256(content).hexdigest()


@pytest.mark.parametrize(
    "name", ["../../up.csv", "C:\\Users\\me\\up.csv", "长" * 300 + ".csv", 'a"\r\n<b>.csv']
)
def test_any_file_name_is_harmless(as_user, entrant, problem, run_jobs, name):
    client = as_user(entrant)
    submission = intake.accept_upload(entrant, problem, SimpleUploadedFile(name, predictions()))
    run_jobs()
    assert "<b>.csv" not in client.get(submission.get_absolute_url()).text
    assert client.get(f"/submissions/{submission.pk}/file/")["Content-Type"] == "application/octet-stream"
    assert Submission.objects.get().public_score == 100


def test_an_upload_past_the_limit_is_refused_by_its_length(as_user, entrant, make_problem):
    make_problem(limits={"upload_mb": 0.1})
    refused = send(as_user(entrant), b"0" * 2**20)
    assert (refused.status_code, "0.1 MB" in refused.json()["detail"]) == (413, True)


def test_a_large_upload_within_the_limit_is_accepted_but_not_from_a_stranger(as_user, entrant, problem):
    content = predictions() + b"\n" * 11 * 2**20
    assert send(as_user(entrant), content).status_code == 201
    assert send(as_user(None), content).status_code == 401


@pytest.mark.parametrize(("data", "status"), [({}, 422), ({"file": "text"}, 422)])
def test_a_request_without_a_file_names_the_field(as_user, entrant, problem, data, status):
    refused = as_user(entrant).post("/api/v1/problems/parity/submissions", data)
    assert (refused.status_code, refused.json()["detail"].split(":")[0]) == (status, "file")


def test_sixty_uploads_a_minute_pass_and_the_next_waits(as_user, entrant, make_user, problem):
    client = as_user(entrant)
    assert [send(client, predictions()).status_code for _ in range(61)] == [201] * 60 + [429]
    assert send(as_user(make_user("neighbour")), predictions()).status_code == 201
    Submission.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    assert send(client, predictions()).status_code == 201


def test_one_rule_refuses_the_form_and_the_api_but_not_a_trial(as_user, entrant, problem, monkeypatch):
    monkeypatch.setattr(intake, "practice_rules", [lambda *_: intake.Detour("The round is over.")])
    client, file = as_user(entrant), SimpleUploadedFile("predictions.csv", predictions())
    assert send(client, predictions()).json() == {"detail": "The round is over."}
    assert client.post("/problems/parity/submit/", {"file": file}).status_code == 403
    assert "The round is over." in client.get("/problems/parity/").text
    assert send(client, predictions(), query_params={"trial": "true"}).status_code == 201


def test_a_full_disk_gives_a_clear_error_and_spends_nothing(as_user, entrant, problem, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(DurableFolder, "_save", full)
    refused = send(as_user(entrant), predictions())
    assert (refused.status_code, "disk is full" in refused.json()["detail"]) == (507, True)
    assert not Submission.objects.exists()


@pytest.mark.concurrency
@pytest.mark.django_db(transaction=True)
def test_of_five_uploads_at_once_with_one_attempt_left_one_is_accepted(make_user, problem, upload):
    def admit(submission):
        with locked("team"):
            if Submission.objects.filter(COSTS_ATTEMPT).count() > 1:
                raise RefusalError("No attempts are left.")

    def attempt(user):
        try:
            return bool(upload(user, problem, judged=False, scope="team", admit=admit))
        except RefusalError:
            return False
        finally:
            connection.close()

    before = stored_uploads()
    with ThreadPoolExecutor(5) as pool:
        assert sum(pool.map(attempt, [make_user(f"member{n}") for n in range(5)])) == 1
    assert (Submission.objects.count(), Job.objects.count(), len(stored_uploads() - before)) == (1, 1, 1)
