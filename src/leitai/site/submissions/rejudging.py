"""Rejudging: new results gather out of sight, and then replace the old ones at one moment."""

from http import HTTPStatus

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.judge import Verdict
from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.bulk import add_for_each, prune
from leitai.site.jobs.line import enqueue, enqueue_many, withdraw
from leitai.site.locks import locked
from leitai.site.problems.models import Problem, Version
from leitai.site.problems.versions import use_version
from leitai.site.refusal import RefusalError
from leitai.site.submissions.judging import fill, is_lengthy, release, run_judgement
from leitai.site.submissions.models import Fault, Judgement, Rejudge, Status, Submission
from leitai.site.submissions.signals import results_changed

SITE_FAULTS = [Verdict.DE.value, Verdict.IE.value]
JOBS_AT_ONCE = 500


def judged(problem_id: int) -> QuerySet[Submission]:
    return Submission.objects.filter(problem=problem_id, status=Status.DONE, trial=False)


def outdated(version: Version) -> QuerySet[Submission]:
    others = Version.objects.filter(problem=version.problem_id).exclude(pk=version.pk)
    return Submission.objects.filter(version__in=others.values("pk"))


def start_rejudge(
    version: Version, actor: User | None, *, only: Submission | None = None, automatic: bool = True
) -> Rejudge:
    """Judge all of a problem's submissions on `version`, which need not be in use yet, or just one.

    It takes the place of a whole rejudge that is still going. Without `automatic`, it waits for `switch`.
    """
    if only and (only.status != Status.DONE or only.trial):
        raise RefusalError(_("Only a judged submission can be rejudged."), HTTPStatus.CONFLICT)
    with locked("results"):
        if only is None:
            for earlier in Rejudge.objects.filter(version__problem=version.problem_id, finished=False):
                abandon(earlier)
        rejudge = Rejudge.objects.create(
            version=version, started_by=actor, whole_problem=only is None, automatic=automatic
        )
        _add(rejudge, Submission.objects.filter(pk=only.pk) if only else judged(version.problem_id))
        subject = only or version.problem.slug
        record(actor, gettext_noop("Rejudged %(subject)s"), only.scope if only else "", subject=subject)
        _advance(rejudge)
    return rejudge


def judge_again(judgement_id: int) -> None:
    """The job for one submission of a rejudge."""
    pending = Judgement.objects.filter(pk=judgement_id, verdict="")
    judgement = pending.select_related("submission", "rejudge__version").first()
    if judgement is None or judgement.rejudge is None:
        return
    result = run_judgement(judgement, judgement.rejudge.version)
    with locked("results"):
        if fill(judgement, judgement.rejudge.version, result):
            _advance(judgement.rejudge)


def is_complete(rejudge: Rejudge) -> bool:
    return not rejudge.judgements.filter(verdict="").exists()


def changes(rejudge: Rejudge) -> QuerySet[Judgement]:
    """The new results that differ from the standing ones."""
    same = Q(verdict=F("submission__verdict")) & (
        Q(private_score=None)
        | Q(private_score=F("submission__private_score"), public_score=F("submission__public_score"))
    )
    done = rejudge.judgements.exclude(verdict="")
    return done.exclude(pk__in=done.filter(same).values("pk"))


def switch(rejudge: Rejudge) -> bool:
    """Make the new results count. False means that uploads judged in the meantime must catch up first.

    The switch then follows by itself.
    """
    with locked("results"):
        rejudge.refresh_from_db()
        if rejudge.finished:
            return True
        if not is_complete(rejudge) or _add_latecomers(rejudge):
            Rejudge.objects.filter(pk=rejudge.pk).update(automatic=True)
            return False
        problem = Problem.objects.get(pk=rejudge.version.problem_id)
        if problem.version and problem.version.number > rejudge.version.number:
            abandon(rejudge)  # the data was corrected again, so these results are out of date already
            return True
        _replace_results(rejudge)
        Rejudge.objects.filter(pk=rejudge.pk).update(finished=True)
        only = None if rejudge.whole_problem else rejudge.judgements.get().submission
        if rejudge.whole_problem:
            use_version(problem, rejudge.version)
            for fault in Fault.objects.filter(problem=problem):
                release(fault)
        results_changed.send(Submission, problem=problem, submission=only)
    return True


def abandon(rejudge: Rejudge) -> None:
    with locked("results"):
        withdraw(str(rejudge))
        prune(Judgement.objects.filter(rejudge=rejudge.pk, rejudge__finished=False))
        Rejudge.objects.filter(pk=rejudge.pk, finished=False).delete()


def _advance(rejudge: Rejudge) -> None:
    """A fault on the site's side would wipe out a good score, so then a person has to decide."""
    rejudge.refresh_from_db()
    if rejudge.automatic and is_complete(rejudge):
        spoiled = rejudge.judgements.filter(verdict__in=SITE_FAULTS).exclude(
            submission__verdict__in=SITE_FAULTS
        )
        if not spoiled.exists():
            switch(rejudge)


def _add(rejudge: Rejudge, submissions: QuerySet[Submission]) -> int:
    if count := add_for_each(Judgement(rejudge=rejudge), "submission", submissions):
        queue_batch(rejudge.pk, 0)
    return count


def queue_batch(rejudge_id: int, after: int) -> None:
    """The job that queues the next judgements, and itself behind them. All at once would hold up uploads."""
    with locked("results"):
        if (rejudge := Rejudge.objects.filter(pk=rejudge_id).first()) is None:
            return
        pending = rejudge.judgements.filter(verdict="", pk__gt=after).order_by("pk")
        batch = list(pending.values_list("pk", flat=True)[:JOBS_AT_ONCE])
        subject, gpu, lengthy = str(rejudge), rejudge.version.needs_gpu, is_lengthy(rejudge.version.rules)
        enqueue_many(judge_again, ([pk] for pk in batch), subject=subject, gpu=gpu, lengthy=lengthy)
        if len(batch) == JOBS_AT_ONCE:
            enqueue(queue_batch, rejudge_id, batch[-1], subject=subject, gpu=gpu, lengthy=lengthy)


def _add_latecomers(rejudge: Rejudge) -> int:
    if not rejudge.whole_problem:
        return 0
    late = outdated(rejudge.version).exclude(pk__in=rejudge.judgements.values("submission"))
    return _add(rejudge, late)


def _replace_results(rejudge: Rejudge) -> None:
    """In SQL, since Django cannot join in an update. Most verdicts stay, which spares their two indexes."""
    update = f"UPDATE {Submission._meta.db_table} AS standing SET"
    join = f"FROM {Judgement._meta.db_table} AS fresh WHERE rejudge_id = %s AND submission_id = standing.id"
    scores = "public_score = fresh.public_score, private_score = fresh.private_score"
    with connection.cursor() as cursor:
        cursor.execute(
            f"{update} judgement_id = fresh.id, version_id = %s, {scores} {join}",
            [rejudge.version_id, rejudge.pk],
        )
        cursor.execute(
            f"{update} verdict = fresh.verdict {join} AND fresh.verdict <> standing.verdict", [rejudge.pk]
        )
