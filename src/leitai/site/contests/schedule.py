"""A contest's time: its calendar days, its deadlines, and how its instants are written."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Max
from django.utils import timezone

from leitai.site.contests.models import Contest, Phase, Team


def written(moment: datetime, zone: ZoneInfo) -> str:
    """Such as 2023-05-26 00:00 UTC+8. An offset, because abbreviations such as CST are ambiguous."""
    local = moment.astimezone(zone)
    offset = f"{local:%z}"
    hours, minutes = f"{offset[0]}{int(offset[1:3])}", offset[3:5]
    name = "UTC" if not local.utcoffset() else f"UTC{hours}" if minutes == "00" else f"UTC{hours}:{minutes}"
    return f"{local:%Y-%m-%d %H:%M:%S} {name}" if local.second else f"{local:%Y-%m-%d %H:%M} {name}"


def day_around(moment: datetime, zone: ZoneInfo) -> tuple[datetime, datetime]:
    """The calendar day's first instant and the next day's, which are not always 24 hours apart."""
    day = moment.astimezone(zone).date()
    first, after = (datetime.combine(day + timedelta(days), time(), zone).astimezone(UTC) for days in (0, 1))
    return first, after


def deadline_of(phase: Phase, team: Team | None) -> datetime | None:
    """The phase's end, and then the team's extra time."""
    if phase.end is None or team is None:
        return phase.end
    minutes = team.allowances.filter(phase=phase).values_list("minutes", flat=True).first()
    return phase.end + timedelta(minutes=minutes or 0)


def is_open_for(phase: Phase, team: Team | None, moment: datetime) -> bool:
    if moment < phase.start:
        return False
    if phase.end is None or moment < phase.end:
        return True
    return moment < (deadline_of(phase, team) or phase.end)


def last_deadline(phase: Phase) -> datetime | None:
    """When the team with the most extra time has to stop."""
    if phase.end is None:
        return None
    return phase.end + timedelta(minutes=phase.allowances.aggregate(most=Max("minutes"))["most"] or 0)


def is_over(phase: Phase) -> bool:
    """Whether nobody can upload any more."""
    deadline = last_deadline(phase)
    return deadline is not None and deadline <= timezone.now()


def has_closed(contest: Contest) -> bool:
    """Whether every phase is over. The contest itself may go on, for its finals."""
    phases = list(contest.phases.all())
    return bool(phases) and all(phase.has_ended and is_over(phase) for phase in phases)


def current_phase(contest: Contest) -> Phase | None:
    """The first that is open, or else the last that has been."""
    started = list(contest.phases.filter(start__lte=timezone.now()))
    return next((phase for phase in started if phase.is_open), started[-1] if started else None)


def settle(contest: Contest) -> None:
    """Store when the contest starts and ends. Call it after any change to its phases or to extra time."""
    phases = list(contest.phases.all())
    ends = [deadline for phase in phases if (deadline := last_deadline(phase))]
    contest.starts_at = phases[0].start if phases else None
    finite = bool(phases) and len(ends) == len(phases)
    contest.ends_at = max(*ends, contest.end or ends[0]) if finite else None
    contest.save(update_fields=["starts_at", "ends_at"])
