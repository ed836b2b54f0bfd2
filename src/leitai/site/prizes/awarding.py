"""Who is due which prize, and issuing and revoking their certificates."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.eligibility import eligible_rows
from leitai.site.contests.models import Contest, Entrant, Team
from leitai.site.contests.signals import eligibility_changed, teams_merged
from leitai.site.locks import locked
from leitai.site.prizes.models import Award, Prize
from leitai.site.refusal import RefusalError


@dataclass(frozen=True)
class Order:
    """Eligible teams, best first, or why they are not known yet."""

    teams: list[Team]
    waiting_for: str = ""


@dataclass(frozen=True)
class Due:
    prize: Prize
    team: Team
    place: int | None

    @property
    def recipients(self) -> list[str]:
        return [one.user.full_name or one.user.username for one in self.team.members.all()]


# Each may give the order that decides a prize, in place of a leaderboard's. The first answer is taken.
order_rules: list[Callable[[Prize], Order | None]] = []


def order_for(prize: Prize) -> Order:
    if order := next(filter(None, (rule(prize) for rule in order_rules)), None):
        return order
    phase = prize.phase or prize.contest.phases.last()
    if phase is None or not phase.released:
        return Order([], _("The final scores are not released yet."))
    return Order([row.team for row in eligible_rows(phase)[: prize.last]])


def standing_awards(contest: Contest) -> QuerySet[Award]:
    return contest.awards.filter(revoked_at=None).select_related("prize", "team")


def dues(contest: Contest) -> list[Due]:
    """As things stand. Prizes given by hand stay with those who have them."""
    prizes = {prize.pk: prize for prize in contest.prizes.all()}
    found = [
        Due(prize, team, place)
        for prize in prizes.values()
        if prize.first is not None
        for place, team in enumerate(order_for(prize).teams[: prize.last], 1)
        if place >= prize.first
    ]
    by_hand = standing_awards(contest).filter(place=None, prize__isnull=False, prize__first=None)
    found += [Due(prizes[award.prize_id], award.team, None) for award in by_hand if award.prize_id in prizes]
    members = Prefetch("members", Entrant.objects.select_related("user"))
    prefetch_related_objects([due.team for due in found], members)
    return found


def differences(contest: Contest) -> tuple[list[Due], list[Award]]:
    """What `issue` would award, and what it would revoke."""
    standing = {(one.prize_id, one.team_id, one.place): one for one in standing_awards(contest)}
    new = []
    for due in dues(contest):
        key = (due.prize.pk, due.team.pk, due.place)
        if key in standing and standing[key].wording == _wording(due):
            del standing[key]
        else:
            new.append(due)
    undecided = {prize.pk for prize in contest.prizes.exclude(first=None) if order_for(prize).waiting_for}
    return new, [award for award in standing.values() if award.prize_id not in undecided]


def issue(contest: Contest, actor: User) -> None:
    """Bring the certificates in line with the results. Those that still hold keep their links."""
    with locked(contest.scope):
        new, outdated = differences(contest)
        for award in outdated:
            revoke(award, actor)
        for due in new:
            _award(due, actor)


def give(prize: Prize, team: Team, actor: User | None) -> Award:
    """Award a prize that no ranking decides."""
    with locked(prize.contest.scope):
        team.refresh_from_db()
        if prize.first is not None:
            raise RefusalError(_("This prize goes by place."), HTTPStatus.CONFLICT)
        if not team.is_eligible:
            raise RefusalError(_("%(team)s cannot win prizes.") % {"team": team}, HTTPStatus.CONFLICT)
        return prize.awards.filter(team=team, revoked_at=None).first() or _award(
            Due(prize, team, None), actor
        )


def revoke(award: Award, actor: User | None) -> None:
    if Award.objects.filter(pk=award.pk, revoked_at=None).update(revoked_at=timezone.now()):
        action = gettext_noop("Revoked the %(prize)s of %(team)s")
        record(actor, action, award.contest.scope, prize=award.wording["prize"], team=award.team)


def _award(due: Due, actor: User | None) -> Award:
    contest = due.prize.contest
    record(
        actor,
        gettext_noop("Awarded %(prize)s to %(team)s"),
        contest.scope,
        prize=due.prize.name,
        team=due.team,
    )
    return contest.awards.create(prize=due.prize, team=due.team, place=due.place, wording=_wording(due))


def _wording(due: Due) -> dict[str, Any]:
    contest = due.prize.contest
    return {
        "contest": contest.title,
        "contest_zh": contest.title_zh,
        "prize": due.prize.name,
        "prize_zh": due.prize.name_zh,
        "team": due.team.name if due.team.founded else "",
        "recipients": due.recipients,
    }


@receiver(eligibility_changed)
def revoke_when_barred(team: Team, **_: object) -> None:
    """At once. The places pass on when an organiser next issues the certificates."""
    if not team.is_eligible:
        for award in team.awards.filter(revoked_at=None):
            revoke(award, None)


@receiver(teams_merged)
def follow_merger(source: Team, target: Team, **_: object) -> None:
    source.awards.update(team=target)
