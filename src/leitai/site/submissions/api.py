"""Submissions in the API."""

from datetime import datetime
from http import HTTPStatus
from typing import Literal

from django.http import FileResponse
from ninja import Field, File, Router, Schema, UploadedFile
from ninja import Status as Reply

from leitai.site.accounts.roles import UserRequest
from leitai.site.problems.access import visible_problem
from leitai.site.storage import download
from leitai.site.submissions import corrections
from leitai.site.submissions.access import readable_submission, sees_everything
from leitai.site.submissions.intake import accept_upload
from leitai.site.submissions.models import Status, Submission
from leitai.site.submissions.progress import Progress, progress_of

router = Router(tags=["submissions"])

LISTED_AT_ONCE = 100


class Accepted(Schema):
    id: int


class Summary(Schema):
    id: int
    problem: str
    created_at: datetime
    status: Literal["queued", "running", "done"]
    verdict: str | None = Field(description="Null until it is done, and for a cancelled submission.")
    score: float | None = Field(description="The public score, until a contest releases the private one.")
    tier: str | None
    trial: bool
    cancelled: bool
    voided: bool


class Run(Schema):
    seconds: float
    memory_mb: float
    detail: str
    log: str


class Report(Summary):
    message: str | None
    place: int | None = Field(description="While it is queued: 1 is next.")
    held: bool = Field(description="It waits for an organiser, after repeated faults on the site's side.")
    stalled: bool = Field(description="No worker is alive to judge it.")
    run: Run | None = Field(description="Only for a trial, and for those who manage the problem.")


class Listing(Schema):
    submissions: list[Summary]


def _summary(submission: Submission) -> Summary:
    cancelled = submission.status == Status.CANCELLED
    return Summary.model_validate(
        {
            "id": submission.pk,
            "problem": submission.problem.slug,
            "created_at": submission.created_at,
            "status": Status.DONE.value if cancelled else submission.status,
            "verdict": submission.verdict or None,
            "score": submission.shown_score,
            "tier": submission.problem.tier_of(submission.shown_score),
            "trial": submission.trial,
            "cancelled": cancelled,
            "voided": submission.voided,
        }
    )


def _report(request: UserRequest, submission: Submission, progress: Progress) -> Report:
    judgement = submission.judgement
    return Report(
        **_summary(submission).model_dump(),
        **vars(progress),
        message=str(judgement) if judgement else None,
        run=Run.from_orm(judgement) if judgement and sees_everything(request.user, submission) else None,
    )


@router.post("/problems/{slug}/submissions", url_name="submit", response={201: Accepted})
def submit(request: UserRequest, slug: str, file: File[UploadedFile], trial: bool = False) -> Reply[Accepted]:
    """Upload a submission. A trial runs on the public samples, shows everything and counts for nothing."""
    submission = accept_upload(request.user, visible_problem(request.user, slug), file, trial=trial)
    return Reply(HTTPStatus.CREATED, Accepted(id=submission.pk))


@router.get("/submissions", url_name="submissions", response=Listing)
def list_submissions(request: UserRequest, problem: str = "", before: int | None = None) -> Listing:
    """Your own, newest first, 100 at a time. For the next 100, pass the last id as `before`."""
    own = request.user.submissions.select_related("problem").defer("problem__rules").order_by("-id")
    if problem:
        own = own.filter(problem__slug=problem)
    if before is not None:
        own = own.filter(pk__lt=before)
    return Listing(submissions=[_summary(submission) for submission in own[:LISTED_AT_ONCE]])


@router.get("/submissions/{int:id}", url_name="submission", response=Report)
def read_submission(request: UserRequest, id: int) -> Report:
    """Poll this until `status` is `done`. Polling has no rate limit."""
    submission = readable_submission(request.user, id)
    return _report(request, submission, progress_of(submission))


@router.get("/submissions/{int:id}/file", url_name="submission-file", response=None)
def download_submission(request: UserRequest, id: int) -> FileResponse:
    """The upload, byte for byte."""
    submission = readable_submission(request.user, id)
    return download(submission.upload, submission.filename)


@router.post("/submissions/{int:id}/cancel", url_name="submission-cancel", response=Report)
def cancel_submission(request: UserRequest, id: int) -> Report:
    """Cancel a submission that is still queued. It costs no attempt."""
    submission = readable_submission(request.user, id)
    corrections.cancel(submission, request.user)
    return _report(request, submission, Progress())
