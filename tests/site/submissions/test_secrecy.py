import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.problems.loading import add_problem
from leitai.site.submissions.corrections import disclose
from leitai.site.submissions.intake import accept_upload
from leitai.site.submissions.models import COSTS_ATTEMPT, Submission
from tests.site.samples import COPY_INPUTS, SECRET, write_script_problem, zipped

SNOOP = "ls data/input; cat data/input/note.txt; printf '\\0\\377'; cat data/input/note.txt >&2\n"


def everything_for(client, submission):
    """Every page, reply and download that mentions the submission or its problem."""
    slug, pk, name = submission.problem.slug, submission.pk, submission.user.username
    paths = ["/", "/problems/", "/submissions/", "/submissions/?mine=1", f"/submissions/{pk}/", "/ranking/"]
    paths += [f"/problems/{slug}/{tab}" for tab in ("", "leaderboard/", "submissions/", "download/")]
    paths += [f"/users/{name}/", f"/submissions/{pk}/file/", f"/submissions/?user={name}"]
    paths += [f"/api/v1/{end}" for end in ("problems", "ranking", "submissions", f"submissions/{pk}")]
    paths += [f"/api/v1/problems/{slug}{end}" for end in ("", "/leaderboard")]
    return b"".join(client.get(path).getvalue() for path in paths).decode(errors="replace")


@pytest.fixture
def run_script(author, entrant, tmp_path, run_jobs):
    problem = add_problem(write_script_problem(tmp_path / "echo"), author=author)

    def run(script, **options):
        file = SimpleUploadedFile("entry.zip", zipped({"start.sh": script}))
        submission = accept_upload(entrant, problem, file, **options)
        run_jobs()
        return Submission.objects.get(pk=submission.pk)

    return run


@pytest.mark.parametrize(("ending", "verdict"), [(COPY_INPUTS, "OK"), ("exit 93", "RE"), ("", "OE")])
def test_what_a_run_prints_of_hidden_inputs_reaches_no_entrant(
    as_user, entrant, author, run_script, ending, verdict
):
    submission = run_script(SNOOP + ending)
    assert submission.verdict == verdict
    seen = everything_for(as_user(entrant), submission)
    assert [word for word in (SECRET, "hidden-case", "Peak memory", '"seconds": 0.') if word in seen] == []
    assert SECRET in as_user(author).get(submission.get_absolute_url()).text
    assert Submission.objects.filter(COSTS_ATTEMPT).count() == 1


def test_a_trial_shows_its_log_as_text_and_counts_for_nothing(as_user, entrant, run_script):
    submission = run_script(SNOOP + "echo '<script>boo</script>'; " + COPY_INPUTS, trial=True)
    page = as_user(entrant).get(submission.get_absolute_url()).text
    assert "sample.npy" in page
    assert "&lt;script&gt;boo" in page
    assert SECRET not in page
    assert (submission.public_score, entrant.bests.count()) == (100, 0)
    assert not Submission.objects.filter(COSTS_ATTEMPT).exists()
    assert "erin" not in as_user(None).get("/submissions/").text


def test_a_private_score_shows_nowhere_until_it_is_released(as_user, entrant, make_problem, upload):
    submission = upload(entrant, make_problem(public_fraction=0.2), score=85, resamples=20)
    assert (submission.private_score, submission.public_score % 25) == (85, 0)
    assert len(submission.judgement.private_replicates) == len(submission.judgement.public_replicates) == 80
    client = as_user(entrant)
    seen = everything_for(client, submission)
    assert [word for word in ("85.00", ": 85", "0.85") if word in seen] == []
    assert entrant.bests.get().score == submission.public_score

    disclose(Submission.objects.all(), listed=True, released=True)
    assert client.get(f"/api/v1/submissions/{submission.pk}").json()["score"] == 85


def test_a_scoped_submission_stays_off_public_lists_until_it_is_disclosed(as_user, entrant, problem, upload):
    submission = upload(entrant, problem, scope="round:1")
    stranger = as_user(None)
    assert "100.00" not in everything_for(stranger, submission)
    assert "100.00" in as_user(entrant).get("/submissions/?mine=1").text
    disclose(Submission.objects.all(), listed=True, released=False)
    assert stranger.get("/api/v1/ranking").json()["rows"] == [{"rank": 1, "user": "erin", "points": 600}]


def test_a_draft_shows_in_no_list(as_user, author, make_problem, upload):
    submission = upload(author, make_problem("unfinished", publish=False))
    seen = everything_for(as_user(None), submission)
    assert "Unfinished" not in seen
    assert "100.00" not in seen
