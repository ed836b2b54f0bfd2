"""Cancelling an upload, voiding a result, and opening results to the public."""

from http import HTTPStatus

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.jobs.line import withdraw
from leitai.site.locks import locked
from leitai.site.problems.models import Problem
from leitai.site.refusal import RefusalError
from leitai.site.submissions.models import Status, Submission
from leitai.site.submissions.signals import results_changed


def cancel(submission: Submission, actor: User) -> None:
    """Only while it waits for its first run. A rejudge never puts a submission back in that state."""
    with locked("results"):
        queued = Submission.objects.filter(pk=submission.pk, status=Status.QUEUED)
        if not queued.update(status=Status.CANCELLED):
            raise RefusalError(
                _("Only a submission that is still queued can be cancelled."), HTTPStatus.CONFLICT
            )
        withdraw(submission.job_subject)
        if actor.pk != submission.user_id:
            action = gettext_noop("Cancelled submission %(submission)s")
            record(actor, action, submission.scope, submission=submission)
        _announce(submission)


def set_voided(submission: Submission, voided: bool, actor: User, reason: str = "") -> None:
    """A voided result leaves every board, and the entrant's next best takes its place."""
    with locked("results"):
        Submission.objects.filter(pk=submission.pk).update(voided=voided, void_reason=reason[:300])
        if voided:
            action = gettext_noop("Voided submission %(submission)s: %(reason)s")
        else:
            action = gettext_noop("Restored submission %(submission)s")
        record(actor, action, submission.scope, submission=submission, reason=reason)
        _announce(submission)


def disclose(submissions: QuerySet[Submission], *, listed: bool, released: bool) -> None:
    """Set whether everyone sees these submissions, and whether their private score is the one shown."""
    with locked("results"):
        judged_for_real = submissions.filter(trial=False)
        problems = list(Problem.objects.filter(pk__in=judged_for_real.values("problem")))
        judged_for_real.update(listed=listed, released=released)
        for problem in problems:
            results_changed.send(Submission, problem=problem, submission=None)


def _announce(submission: Submission) -> None:
    submission.refresh_from_db()
    results_changed.send(Submission, problem=submission.problem, submission=submission)
