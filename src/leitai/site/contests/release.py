"""Releasing a phase's final scores, which also ends its freeze."""

from contextlib import suppress
from http import HTTPStatus

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.models import Phase, Track
from leitai.site.contests.schedule import is_over
from leitai.site.jobs.signals import tick
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError
from leitai.site.submissions.models import Submission


def endangered_by(phase: Phase) -> list[Phase]:
    """Unfinished phases, of any contest, whose hidden scores this phase's final ones would give away."""
    split = [
        track.problem
        for track in phase.tracks.select_related("problem")
        if has_hidden_part(track) or track.problem.rules["metric"].get("hidden")
    ]
    others = Phase.objects.filter(tracks__problem__in=split).exclude(pk=phase.pk).distinct()
    return [other for other in others.select_related("contest") if not is_over(other)]


def has_hidden_part(track: Track) -> bool:
    return bool(track.problem.rules.get("public_fraction", 1) < 1)


def release(phase: Phase, actor: User | None, *, regardless: bool = False) -> None:
    with locked(phase.contest.scope):
        phase.refresh_from_db()
        if phase.released:
            return
        if not is_over(phase):
            reason = _(
                "Teams can still upload in this phase. Wait for its end and all extra time, or end it."
            )
            raise RefusalError(reason, HTTPStatus.CONFLICT)
        if not regardless and (others := endangered_by(phase)):
            reason = _("“%(phase)s” of “%(contest)s” uses the same hidden data and is not over.")
            raise RefusalError(
                reason % {"phase": others[0], "contest": others[0].contest}, HTTPStatus.CONFLICT
            )
        _set_released(phase, True)
        record(
            actor,
            gettext_noop("Released the final scores of %(phase)s"),
            phase.contest.scope,
            phase=phase.name,
        )


def take_back(phase: Phase, actor: User) -> None:
    """Hide the final scores again. Whoever has seen them still knows them."""
    with locked(phase.contest.scope):
        phase.release = None
        _set_released(phase, False)
        record(
            actor, gettext_noop("Hid the final scores of %(phase)s"), phase.contest.scope, phase=phase.name
        )


def _set_released(phase: Phase, released: bool) -> None:
    with locked("results"):
        phase.released = released
        phase.save(update_fields=["released", "release"])
        Submission.objects.filter(entry__track__phase=phase).update(released=released)


@receiver(tick)
def release_what_is_due(**_: object) -> None:
    """A release that is refused is tried again, and so follows as soon as it is safe."""
    for phase in Phase.objects.filter(released=False, release__lte=timezone.now()).select_related("contest"):
        if is_over(phase) and not endangered_by(phase):
            with suppress(RefusalError):
                release(phase, None)
