"""Where an unfinished submission stands."""

from dataclasses import dataclass

from leitai.site.jobs.line import any_worker_alive, place_of
from leitai.site.problems.models import needs_gpu
from leitai.site.submissions.judging import is_held
from leitai.site.submissions.models import Status, Submission

POLL_MS = 500
SLOWEST_POLL_MS = 10_000


@dataclass(frozen=True)
class Progress:
    place: int | None = None
    held: bool = False
    stalled: bool = False  # no worker that could judge it is alive

    @property
    def poll_ms(self) -> int:
        """Far back in a long line a page asks less often, so that a full room does not swamp the site."""
        return SLOWEST_POLL_MS if self.held else min(POLL_MS * (self.place or 1), SLOWEST_POLL_MS)


def progress_of(submission: Submission) -> Progress:
    if not submission.unfinished:
        return Progress()
    stalled = not any_worker_alive(gpu=needs_gpu(submission.problem.rules))
    if submission.status == Status.RUNNING:
        return Progress(stalled=stalled)
    return Progress(place_of(submission.job_subject), is_held(submission), stalled)
