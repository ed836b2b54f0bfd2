"""How many attempts a team has left, and what organisers grant on top."""

from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.models import Phase, Team, Track
from leitai.site.contests.schedule import day_around, settle, written
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError


@dataclass(frozen=True)
class Quota:
    """None is no limit."""

    per_day: int | None
    total: int | None
    left_today: int | None
    left_in_all: int | None
    extra: int  # granted and not yet used; each allows one upload past both limits
    resets_at: datetime

    @property
    def ordinary(self) -> int | None:
        return min((left for left in (self.left_today, self.left_in_all) if left is not None), default=None)

    @property
    def left(self) -> int | None:
        return None if self.ordinary is None else self.ordinary + self.extra


def quota_of(team: Team, track: Track, moment: datetime) -> Quota:
    """The day is the contest's calendar day. Hold the contest's lock if the answer is to decide anything."""
    phase = track.phase
    first, after = day_around(moment, phase.contest.zone)
    shared = phase.shared_limits
    per_day = phase.per_day if shared or track.per_day is None else track.per_day
    total = phase.total if shared or track.total is None else track.total
    limited = Q(granted=False) if shared else Q(granted=False, track=track)
    spent = team.entries.filter(track__phase=phase, refunded=False).aggregate(
        today=Count("pk", filter=limited & Q(created_at__gte=first, created_at__lt=after)),
        in_all=Count("pk", filter=limited),
        extra=Count("pk", filter=Q(granted=True)),
    )
    granted = team.allowances.filter(phase=phase).values_list("attempts", flat=True).first() or 0
    return Quota(
        per_day=per_day,
        total=total,
        left_today=None if per_day is None else max(0, per_day - spent["today"]),
        left_in_all=None if total is None else max(0, total - spent["in_all"]),
        extra=max(0, granted - spent["extra"]),
        resets_at=after,
    )


def check_quota(quota: Quota, phase: Phase) -> None:
    if quota.left != 0:
        return
    if quota.left_in_all == 0:
        reason = _("Your team has used all its attempts in this phase (%(total)s).") % {"total": quota.total}
    else:
        reason = _(
            "Your team has used its attempts for today (%(per_day)s). The next day starts at %(time)s."
        )
        reason %= {"per_day": quota.per_day, "time": written(quota.resets_at, phase.contest.zone)}
    raise RefusalError(reason, HTTPStatus.TOO_MANY_REQUESTS)


def grant(team: Team, phase: Phase, actor: User, *, attempts: int = 0, minutes: int = 0) -> None:
    """Add to what the team was granted before. A negative number takes some back."""
    contest = phase.contest
    with locked(contest.scope):
        phase.refresh_from_db()
        if phase.released:
            raise RefusalError(_("This phase's final scores are out, so it is closed."), HTTPStatus.CONFLICT)
        allowance = team.allowances.get_or_create(phase=phase)[0]
        allowance.attempts = max(0, allowance.attempts + attempts)
        allowance.minutes = max(0, allowance.minutes + minutes)
        allowance.save()
        for number, action in (
            (attempts, gettext_noop("Granted %(team)s extra attempts in %(phase)s: %(number)s")),
            (minutes, gettext_noop("Granted %(team)s extra minutes in %(phase)s: %(number)s")),
        ):
            if number:
                record(actor, action, contest.scope, team=team, phase=phase.name, number=number)
        settle(contest)
