"""Where a ladder stands in time, and whether its order is final."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from leitai.site.contests.schedule import last_deadline
from leitai.site.ladders.models import Ladder, Period, Purpose, State
from leitai.site.submissions.models import Status

PURPOSES = {Period.OPEN: Purpose.LIVE, Period.CLOSED: Purpose.FINAL, Period.OVER: Purpose.FINAL}


def closed_period(ladder: Ladder) -> tuple[datetime, datetime] | None:
    """It starts once the team with the most extra time has to stop."""
    start = last_deadline(ladder.track.phase)
    return (start, start + timedelta(days=ladder.closed_days)) if start else None


def period_of(ladder: Ladder) -> Period:
    phase, now, closed = ladder.track.phase, timezone.now(), closed_period(ladder)
    if not phase.has_started:
        return Period.WAITING
    if closed and closed[0] <= now:
        return Period.CLOSED if now < closed[1] else Period.OVER
    return Period.FROZEN if phase.is_frozen else Period.OPEN


def is_settled(ladder: Ladder) -> bool:
    """Whether no game is planned, and none would be."""
    unplayed = ladder.games.filter(state__in=[State.WAITING, State.STARTED])
    return ladder.planned_for == period_of(ladder) and not unplayed.exists()


def is_final(ladder: Ladder) -> bool:
    """An upload that came in time is waited for, however late it is judged."""
    unjudged = ladder.track.entries.filter(submission__status__in=[Status.QUEUED, Status.RUNNING])
    return ladder.planned_for == Period.OVER and is_settled(ladder) and not unjudged.exists()


def ask_for_plan(ladder: Ladder) -> None:
    Ladder.objects.filter(pk=ladder.pk).update(planned_for="", changes=F("changes") + 1)


def replan(ladder: Ladder) -> None:
    """Drop the games that have not started, after a change to who plays or how."""
    ladder.games.filter(state=State.WAITING).delete()
    ask_for_plan(ladder)
