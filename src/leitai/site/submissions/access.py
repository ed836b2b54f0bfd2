"""Who may open a submission, and how much of its result they get."""

from collections.abc import Callable

from django.http import Http404
from django.shortcuts import get_object_or_404

from leitai.site.accounts.models import User
from leitai.site.problems.access import may_manage
from leitai.site.submissions.models import Submission

# Each can let another user, such as a teammate, do what the one who uploaded may do.
sharing_rules: list[Callable[[User, Submission], bool]] = []


def owns(user: User, submission: Submission) -> bool:
    return submission.user_id == user.pk or any(rule(user, submission) for rule in sharing_rules)


def readable_submission(user: User, pk: int) -> Submission:
    submission = get_object_or_404(Submission.objects.select_related("problem", "user"), pk=pk)
    if not (owns(user, submission) or may_manage(user, submission.problem)):
        raise Http404
    return submission


def sees_everything(user: User, submission: Submission) -> bool:
    """Logs, time and memory are all chosen by the run, so any of them could carry hidden data out."""
    return submission.trial or may_manage(user, submission.problem)
