"""The one way in for an upload, whether it came by form, API or command."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Any

from django.core.files import File
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from leitai.judge import JudgementError, check_submission
from leitai.site.accounts.models import User
from leitai.site.accounts.roles import Viewer
from leitai.site.locks import locked
from leitai.site.pages.models import site_options
from leitai.site.problems.models import Problem
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard, receive, scratch, store
from leitai.site.submissions.arrival import received_at
from leitai.site.submissions.judging import queue_judgement
from leitai.site.submissions.models import Submission

NAME_BYTES = 200


@dataclass(frozen=True)
class Detour:
    """Why a problem takes no practice uploads now, and where its page sends entrants instead."""

    reason: str
    url: str = ""
    label: str = ""


# Asked about every upload that has no scope, except trials. The first Detour refuses it.
practice_rules: list[Callable[[Viewer, Problem], Detour | None]] = []


def detour_for(viewer: Viewer, problem: Problem) -> Detour | None:
    return next(filter(None, (rule(viewer, problem) for rule in practice_rules)), None)


def accept_upload(
    user: User,
    problem: Problem,
    upload: "File[Any]",
    *,
    trial: bool = False,
    scope: str = "",
    resamples: int = 0,
    admit: Callable[[Submission], object] | None = None,
) -> Submission:
    """Check, store and queue an upload, or raise RefusalError and keep nothing of it.

    The caller has found that the user may see the problem. An upload with a `scope` stays out of public
    lists. `admit` gets the saved submission inside its transaction, where it can count attempts under a
    lock of its own and write rows, or refuse. It should judge lateness by `created_at`.
    """
    submission = Submission(
        user=user,
        problem=problem,
        created_at=received_at(),
        trial=trial,
        scope=scope,
        listed=not (trial or scope),
        resamples=0 if trial else resamples,
        filename=_plain_name(upload.name or ""),
    )
    _check_open(submission)
    _check_rate(submission)
    _check_and_store(submission, upload)
    try:
        with locked(f"uploads:{user.pk}"):
            _check_rate(submission)
            submission.save()
            if admit:
                admit(submission)
            queue_judgement(submission)
    except BaseException:
        discard(submission.upload)
        raise
    return submission


def _plain_name(name: str) -> str:
    """The end of the name, which has the suffix that tells the judge what a bare file is."""
    name = (
        PurePosixPath(name.replace("\\", "/"))
        .name.encode(errors="replace")[-NAME_BYTES:]
        .decode(errors="ignore")
    )
    return "".join(filter(str.isprintable, name)).strip(". ") or "submission"


def _check_open(submission: Submission) -> None:
    problem = submission.problem
    if problem.version_id is None:
        raise RefusalError(_("This problem has no test data yet."), HTTPStatus.CONFLICT)
    if submission.trial and not problem.has_samples:
        raise RefusalError(_("This problem has no public samples, so it has no trial runs."))
    if submission.listed and (detour := detour_for(submission.user, problem)):
        raise RefusalError(detour.reason, HTTPStatus.FORBIDDEN)


def _check_rate(submission: Submission) -> None:
    limit = site_options().uploads_per_minute
    since = submission.created_at - timedelta(minutes=1)
    if Submission.objects.filter(user=submission.user, created_at__gt=since).count() >= limit:
        raise RefusalError(
            _("You can upload %(limit)s times a minute. Wait a moment, then try again.") % {"limit": limit},
            HTTPStatus.TOO_MANY_REQUESTS,
        )


def _check_and_store(submission: Submission, upload: "File[Any]") -> None:
    with scratch() as folder:
        path = receive(upload, folder / submission.filename)
        try:
            check_submission(submission.problem.settings, path)
        except JudgementError as fault:
            raise RefusalError(fault.reason.text(get_language())) from None
        with path.open("rb") as content:
            submission.sha256 = hashlib.file_digest(content, "sha256").hexdigest()
        submission.size = path.stat().st_size
        submission.upload = store("uploads", path)
