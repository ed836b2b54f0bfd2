"""Correcting a contest's data: a new version, a rejudge out of sight, and one switch."""

from pathlib import Path

from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.models import Contest
from leitai.site.problems.loading import revise
from leitai.site.problems.models import Problem
from leitai.site.submissions import rejudging
from leitai.site.submissions.models import Rejudge


def correct(contest: Contest, problem: Problem, archive: Path | None, actor: User) -> Rejudge:
    """Judge everything again on the ZIP's data, or with none on today's. Nothing counts until `switch`."""
    assert problem.version is not None  # a problem joins a phase only once it has one
    version = revise(problem, problem.rules, archive, actor, use=False) if archive else problem.version
    action = gettext_noop("Started a rejudge of %(problem)s on version %(number)s")
    record(actor, action, contest.scope, problem=problem.slug, number=version.number)
    return rejudging.start_rejudge(version, actor, automatic=False)


def switch(contest: Contest, rejudge: Rejudge, actor: User) -> bool:
    """False means that newer uploads are catching up, after which the switch follows by itself."""
    action = gettext_noop("Switched %(problem)s to its rejudged results")
    record(actor, action, contest.scope, problem=rejudge.version.problem.slug)
    return rejudging.switch(rejudge)


def abandon(contest: Contest, rejudge: Rejudge, actor: User) -> None:
    action = gettext_noop("Abandoned the rejudge of %(problem)s")
    record(actor, action, contest.scope, problem=rejudge.version.problem.slug)
    rejudging.abandon(rejudge)
