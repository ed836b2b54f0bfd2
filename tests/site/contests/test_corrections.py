from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.submissions.models import Submission
from tests.site.samples import predictions, zipped


def corrected(answers):
    return SimpleUploadedFile("fix.zip", zipped({"test/output/answers.csv": predictions(answers)}))


def test_a_correction_is_previewed_then_switches_at_once_and_touches_no_quota(
    cup, as_user, organiser, run_jobs
):
    sent = [cup.submit(name, score) for name, score in (("ann", 90), ("bob", 100), ("cy", 80), ("dee", 70))]
    before, olga = cup.board(), as_user(organiser)
    page = olga.post(
        f"{cup.url}manage/corrections/", {"problem": sent[0].problem_id, "data": corrected(80)}
    ).url
    run_jobs(most=2)
    assert cup.client("dee").post(f"/api/v1/submissions/{sent[3].pk}/cancel").status_code == 409
    assert cup.board() == before
    run_jobs()
    moves = olga.get(page).context["boards"][0][1]
    assert [(one.team, one.rank_before, one.rank_after) for one in moves] == [
        ("cy", 3, 1),
        ("dee", 4, 3),
        ("bob", 1, 4),
    ]
    late = cup.submit("eve", 75)
    olga.post(page, {"switch": ""})
    assert cup.board() == [*before[:3], ("eve", 75), before[3]]
    run_jobs()
    # Ann and Dee now tie, and Ann was earlier.
    assert cup.board() == [("cy", 100), ("eve", 95), ("ann", 90), ("dee", 90), ("bob", 80)]
    assert [cup.left(name) for name in ("ann", "eve")] == [2, 2]
    assert [one.created_at for one in Submission.objects.order_by("pk")] == [
        one.created_at for one in (*sent, late)
    ]


def test_an_abandoned_correction_changes_nothing(cup, as_user, organiser, run_jobs):
    problem, olga = cup.submit("ann", 90).problem_id, as_user(organiser)
    page = olga.post(f"{cup.url}manage/corrections/", {"problem": problem, "data": corrected(50)}).url
    run_jobs()
    olga.post(page, {"abandon": ""})
    cup.submit("bob", 80)
    assert cup.board() == [("ann", 90), ("bob", 80)]
