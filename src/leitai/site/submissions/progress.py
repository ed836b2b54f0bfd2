"""Where an unfinished submission stands."""

from dataclasses import dataclass

from leitai.site.jobs.line import any_worker_alive, place_of
from leitai.site.submissions.judging import is_held
from leitai.site.submissions.models import Status, Submission


@dataclass(frozen=True)
class Progress:
    place: int | None = None
    held: bool = False
    stalled: bool = False  # no worker is alive


def progress_of(submission: Submission) -> Progress:
    if submission.status != Status.QUEUED:
        return Progress(stalled=submission.unfinished and not any_worker_alive())
    return Progress(place_of(submission.job_subject), is_held(submission), not any_worker_alive())
