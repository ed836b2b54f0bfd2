"""A jury's vote on a special prize: one vote each, in secret until it closes, never for one's own team."""

from collections import Counter
from collections.abc import Sequence
from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.models import Entry, Team
from leitai.site.contests.signals import teams_merged
from leitai.site.locks import locked
from leitai.site.prizes import awarding
from leitai.site.prizes.models import Prize
from leitai.site.refusal import RefusalError
from leitai.site.reviews.models import Jury, Vote
from leitai.site.reviews.stages import users_named
from leitai.site.submissions.models import RANKED, Submission


def save_jury(prize: Prize, juror_names: Sequence[str] | None) -> None:
    """With no names, the jurors stay."""
    if prize.first is not None:
        raise RefusalError(_("This prize goes by place."), HTTPStatus.CONFLICT)
    with locked(prize.contest.scope):
        jury = Jury.objects.get_or_create(prize=prize)[0]
        if juror_names is not None and (jurors := users_named(juror_names)) != set(jury.jurors.all()):
            _check_open(jury)
            jury.jurors.set(jurors)


def nominees(jury: Jury) -> QuerySet[Team]:
    """Eligible teams with a score, in the prize's phase if it has one."""
    prize = jury.prize
    entries = Entry.objects.filter(
        submission__in=Submission.objects.filter(RANKED, scope=prize.contest.scope)
    )
    if prize.phase_id:
        entries = entries.filter(track__phase=prize.phase_id)
    return prize.contest.teams.filter(bar="", pk__in=entries.values("team")).order_by("folded_name")


def nominees_for(jury: Jury, juror: User) -> QuerySet[Team]:
    return nominees(jury).exclude(members__user=juror)


def vote(jury: Jury, juror: User, team_id: int) -> None:
    with locked(jury.prize.contest.scope):
        if not jury.jurors.filter(pk=juror.pk).exists():
            raise PermissionDenied
        _check_open(jury)
        if (team := nominees_for(jury, juror).filter(pk=team_id).first()) is None:
            raise RefusalError(_("Choose an eligible team that has a score and is not your own."))
        jury.votes.update_or_create(juror=juror, defaults={"team": team})


def standing_votes(jury: Jury) -> list[Vote]:
    """Those of today's jurors, for teams that they may still vote for."""
    votes = jury.votes.filter(juror__in=jury.jurors.all(), team__in=nominees(jury)).select_related("team")
    return [one for one in votes if not one.team.members.filter(user=one.juror_id).exists()]


def count(jury: Jury) -> list[tuple[Team, int]]:
    return Counter(one.team for one in standing_votes(jury)).most_common()


def leaders(jury: Jury) -> list[Team]:
    votes = count(jury)
    return [team for team, number in votes if number == votes[0][1]]


def close(jury: Jury, actor: User, casting_vote: int = 0) -> None:
    """The team with the most votes gets the prize. `casting_vote` is the id of one of those that tie."""
    scope = jury.prize.contest.scope
    with locked(scope):
        _check_open(jury)
        first = leaders(jury)
        if not first:
            raise RefusalError(_("No juror has voted yet."), HTTPStatus.CONFLICT)
        winner = (
            first[0] if len(first) == 1 else next((team for team in first if team.pk == casting_vote), None)
        )
        if winner is None:
            raise RefusalError(_("The vote is tied. Choose one of the leading teams."), HTTPStatus.CONFLICT)
        if len(first) > 1:
            record(actor, gettext_noop("Broke the jury's tie in favour of %(team)s"), scope, team=winner)
        awarding.give(jury.prize, winner, actor)
        Jury.objects.filter(pk=jury.pk).update(closed=True)


def reopen(jury: Jury, actor: User) -> None:
    with locked(jury.prize.contest.scope):
        if Jury.objects.filter(pk=jury.pk, closed=True).update(closed=False):
            for award in jury.prize.awards.all():
                awarding.revoke(award, actor)


def remove_jury(jury: Jury) -> None:
    with locked(jury.prize.contest.scope):
        jury.delete()


def _check_open(jury: Jury) -> None:
    jury.refresh_from_db(fields=["closed"])
    if jury.closed:
        raise RefusalError(_("This vote has closed."), HTTPStatus.CONFLICT)


@receiver(teams_merged)
def follow_merger(source: Team, target: Team, **_kwargs: object) -> None:
    Vote.objects.filter(team=source).update(team=target)


@receiver(pre_delete, sender=Jury)
def keep_votes(instance: Jury, origin: object, **_kwargs: object) -> None:
    """Removing a prize, or renaming it in contest.toml, would take its jury's votes with it."""
    if getattr(origin, "model", type(origin)) in (Jury, Prize) and instance.votes.exists():
        reason = _("The jury of %(prize)s has voted, so it must stay.") % {"prize": instance.prize}
        raise RefusalError(reason, HTTPStatus.CONFLICT)
