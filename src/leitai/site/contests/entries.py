"""The one rule that lets an upload into a contest, whether it came by form, API or command."""

from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any

from django.core.files import File
from django.db.models import Q
from django.dispatch import receiver
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from leitai.judge import Verdict
from leitai.site.accounts.models import User
from leitai.site.contests.access import entrant_of, sees_problems
from leitai.site.contests.board.ledger import refresh_row
from leitai.site.contests.duplicates import fingerprint
from leitai.site.contests.eligibility import qualifies
from leitai.site.contests.models import Contest, Counts, Entrant, Entry, Phase, Team, Track
from leitai.site.contests.quota import Quota, check_quota, quota_of
from leitai.site.contests.schedule import deadline_of, is_open_for, written
from leitai.site.contests.signals import entry_admitted
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError
from leitai.site.submissions.intake import accept_upload
from leitai.site.submissions.models import RANKED, Status, Submission
from leitai.site.submissions.signals import results_changed

# With one more, 2.5% of them is a whole number, so an interval's ends are replicates and not blends of two.
RESAMPLES = 999


@dataclass(frozen=True)
class Admission:
    team: Team
    track: Track
    quota: Quota


def submit(contest: Contest, user: User, problem: str, upload: "File[Any]", phase: str = "") -> Submission:
    """Raises RefusalError, or Http404 for a hidden problem. `phase` picks among overlapping phases."""
    received = timezone.now()
    # Asked once before the file is checked and stored, so that a refusal is quick, and once under the lock.
    track = admission(contest, user, problem, received, phase).track

    def admit(submission: Submission) -> None:
        content = fingerprint(upload, submission.sha256)
        with locked(contest.scope):
            let_in = admission(contest, user, problem, received, phase)
            # The phase can have closed, and even been released, while the upload waited its turn.
            submission.created_at, submission.released = received, let_in.track.phase.released
            submission.save(update_fields=["created_at", "released"])
            entry = Entry.objects.create(
                submission=submission,
                track=let_in.track,
                team=let_in.team,
                created_at=received,
                fingerprint=content,
                granted=let_in.quota.ordinary == 0,
            )
            entry_admitted.send(Entry, entry=entry)

    return accept_upload(user, track.problem, upload, scope=contest.scope, resamples=RESAMPLES, admit=admit)


def admission(contest: Contest, user: User, problem: str, moment: datetime, phase: str = "") -> Admission:
    """Where an upload received at `moment` would go."""
    tracks = Track.objects.filter(Q(name=problem) | Q(problem__slug=problem), phase__contest=contest)
    if phase:
        tracks = tracks.filter(phase__name=phase)
    ordered = list(tracks.select_related("phase__contest", "problem").order_by("phase__start", "phase"))
    if not any(sees_problems(user, track.phase) for track in ordered):
        if contest.starts_at and moment < contest.starts_at:
            reason = _("This contest opens at %(time)s.") % {"time": written(contest.starts_at, contest.zone)}
            raise RefusalError(reason, HTTPStatus.FORBIDDEN)
        check_entrant(entrant_of(user, contest))
        raise Http404
    team = check_entrant(entrant_of(user, contest)).team
    track = next((track for track in ordered if is_open_for(track.phase, team, moment)), None)
    if track is None:
        raise RefusalError(_why_closed([one.phase for one in ordered], team, moment), HTTPStatus.FORBIDDEN)
    check_qualified(team, track.phase)
    quota = quota_of(team, track, moment)
    check_quota(quota, track.phase)
    return Admission(team, track, quota)


def check_entrant(entrant: Entrant | None) -> Entrant:
    if entrant is None:
        reason = _("Join the contest first.")
    elif not entrant.admitted:
        reason = _("An organiser has not admitted you yet.")
    elif entrant.team.disqualification:
        reason = _("Your team is disqualified: %(reason)s") % {"reason": entrant.team.disqualification}
    elif entrant.team.withdrawn:
        reason = _("Your team has withdrawn.")
    else:
        return entrant
    raise RefusalError(reason, HTTPStatus.FORBIDDEN)


def check_qualified(team: Team, phase: Phase) -> None:
    if not qualifies(team, phase):
        if phase.requires_score is None:
            reason = _("Only teams with a score in “%(phase)s” can enter this phase.")
        else:
            reason = _("Only teams that reached %(score)s in “%(phase)s” can enter this phase.")
        facts = {"phase": phase.requires, "score": f"{phase.requires_score or 0:g}"}
        raise RefusalError(reason % facts, HTTPStatus.FORBIDDEN)


def _why_closed(phases: list[Phase], team: Team, moment: datetime) -> str:
    """It names no phase that has not opened, unless none has: that would give away its problems."""
    zone = phases[0].contest.zone
    for phase in reversed(phases):
        if phase.start <= moment and (deadline := deadline_of(phase, team)):
            return _("“%(phase)s” closed at %(time)s.") % {"phase": phase, "time": written(deadline, zone)}
    return _("“%(phase)s” opens at %(time)s.") % {"phase": phases[0], "time": written(phases[0].start, zone)}


def choose(entry: Entry) -> None:
    """Make this the submission that counts for its team, in a contest where teams choose."""
    phase = entry.track.phase
    with locked(phase.contest.scope), locked("results"):
        entry.refresh_from_db(fields=["team"])
        if phase.contest.counts != Counts.CHOSEN:
            raise RefusalError(_("In this contest teams do not choose which submission counts."))
        if not is_open_for(phase, entry.team, timezone.now()):
            raise RefusalError(_("The phase has closed, and so has the choice."), HTTPStatus.FORBIDDEN)
        if not Submission.objects.filter(RANKED, pk=entry.pk).exists():
            raise RefusalError(_("Only a submission with a score can be chosen."), HTTPStatus.CONFLICT)
        entry.team.entries.filter(track=entry.track).update(chosen=Q(pk=entry.pk))
        refresh_row(phase, entry.team)


@receiver(results_changed)
def settle_attempt(submission: Submission | None, **_: object) -> None:
    if submission is not None and submission.scope and not submission.unfinished:
        free = submission.status == Status.CANCELLED or not Verdict(submission.verdict).costs_attempt
        Entry.objects.filter(pk=submission.pk, settled=False).update(settled=True, refunded=free)
