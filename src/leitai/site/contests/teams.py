"""Founding a team, inviting people to it, and moving their results and attempts with them."""

import unicodedata
from http import HTTPStatus
from itertools import count

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.accounts.users import user_named
from leitai.site.contests.board.ledger import refresh_team
from leitai.site.contests.eligibility import reassess
from leitai.site.contests.models import Contest, Entrant, Entry, Team, TeamInvitation
from leitai.site.contests.models.people import TEAM_NAME_LENGTH
from leitai.site.contests.schedule import has_closed
from leitai.site.contests.signals import teams_merged
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def lone_team(contest: Contest, user: User) -> Team:
    """Under the user's name, with a number if a team took that name before the user had it."""
    names = (user.username if number == 1 else f"{user.username} ({number})" for number in count(1))
    name = next(name for name in names if not contest.teams.filter(folded_name=folded(name)).exists())
    return contest.teams.create(name=name, folded_name=folded(name))


def team_named(contest: Contest, name: str) -> Team:
    if "\0" not in name and (
        team := contest.teams.filter(folded_name=folded(" ".join(name.split()))).first()
    ):
        return team
    raise RefusalError(_("There is no team named %(name)s.") % {"name": name})


def teams_can_change(contest: Contest) -> bool:
    if contest.team_size < 2 or (contest.teams_until and contest.teams_until <= timezone.now()):
        return False
    return not has_closed(contest)


def name_team(team: Team, name: str) -> None:
    """Found a team, or rename it. Where teams need approval, the name waits for an organiser."""
    with locked(team.contest.scope):
        team.refresh_from_db()
        _check_can_change(team)
        team.proposed_name = _checked_name(team, name)
        team.save(update_fields=["proposed_name"])
        if not team.contest.approve_teams:
            _take_name(team, team.proposed_name)


def decide_team(team: Team, approved: bool, actor: User) -> None:
    with locked(team.contest.scope):
        team.refresh_from_db()
        if not (name := team.proposed_name):
            return
        if approved:
            _take_name(team, _checked_name(team, name))
        else:
            team.proposed_name = ""
            team.save(update_fields=["proposed_name"])
        action = gettext_noop("Approved the team %(team)s")
        record(
            actor,
            action if approved else gettext_noop("Declined the team %(team)s"),
            team.contest.scope,
            team=name,
        )


def invite(team: Team, username: str) -> TeamInvitation:
    with locked(team.contest.scope):
        team.refresh_from_db()
        _check_can_change(team)
        if not team.founded:
            raise RefusalError(_("Found the team before you invite anyone."), HTTPStatus.CONFLICT)
        if (user := user_named(username.strip())) is None:
            raise RefusalError(_("There is no user named %(name)s.") % {"name": username})
        if team.members.filter(user=user).exists():
            raise RefusalError(_("%(name)s is in the team already.") % {"name": user.username})
        _check_room(team, team.invitations.exclude(user=user).count())
        return team.invitations.get_or_create(user=user)[0]


def drop_invitation(entrant: Entrant, invitation_id: int) -> None:
    """The team takes it back, or the one invited declines it."""
    TeamInvitation.objects.filter(
        Q(team=entrant.team_id) | Q(user=entrant.user_id), pk=invitation_id
    ).delete()


def accept_invitation(entrant: Entrant, invitation_id: int) -> Team:
    """The entrant brings their results and their spent attempts along."""
    with locked(entrant.contest.scope), locked("results"):
        entrant.refresh_from_db()
        invitations = TeamInvitation.objects.filter(user=entrant.user_id, team__contest=entrant.contest_id)
        if (invitation := invitations.filter(pk=invitation_id).first()) is None:
            raise RefusalError(_("That invitation no longer stands."), HTTPStatus.CONFLICT)
        source, target = entrant.team, invitation.team
        _check_can_change(source)
        _check_can_change(target)
        _check_room(target)
        if not entrant.admitted:
            raise RefusalError(_("An organiser has not admitted you yet."), HTTPStatus.FORBIDDEN)
        if source.members.count() > 1:
            raise RefusalError(_("Leave your team before you join another."), HTTPStatus.CONFLICT)
        invitation.delete()
        _merge(source, target)
    entrant.team = target
    return target


def leave(entrant: Entrant) -> None:
    """Only while the team has spent nothing, or people could pool attempts and then part with the lessons."""
    with locked(entrant.contest.scope):
        entrant.refresh_from_db()
        _check_can_change(entrant.team)
        if entrant.team.entries.filter(refunded=False).exists():
            raise RefusalError(
                _("The team has submitted already, so only an organiser can take you out of it."),
                HTTPStatus.CONFLICT,
            )
        _separate(entrant)


def take_out(entrant: Entrant, actor: User) -> None:
    """The entrant becomes a team of one again, with their own uploads."""
    with locked(entrant.contest.scope):
        entrant.refresh_from_db()
        action = gettext_noop("Took %(user)s out of %(team)s")
        record(actor, action, entrant.contest.scope, user=entrant, team=entrant.team)
        _separate(entrant)


def _merge(source: Team, target: Team) -> None:
    source.members.update(team=target)
    source.entries.filter(track__in=target.entries.filter(chosen=True).values("track")).update(chosen=False)
    source.entries.update(team=target)
    source.clarifications.update(team=target)
    for brought in source.allowances.all():
        kept = target.allowances.get_or_create(phase=brought.phase)[0]
        kept.minutes, kept.attempts = max(kept.minutes, brought.minutes), kept.attempts + brought.attempts
        kept.save()
    teams_merged.send(Team, source=source, target=target)
    refresh_team(source)
    source.delete()
    refresh_team(target)
    reassess(target)


def _separate(entrant: Entrant) -> None:
    old = entrant.team
    if old.members.count() < 2:
        raise RefusalError(_("Nobody else is in this team."), HTTPStatus.CONFLICT)
    with locked("results"):
        entrant.team = lone_team(entrant.contest, entrant.user)
        entrant.save(update_fields=["team"])
        Entry.objects.filter(team=old, submission__user=entrant.user_id).update(team=entrant.team)
        for team in (old, entrant.team):
            refresh_team(team)
            reassess(team)


def _take_name(team: Team, name: str) -> None:
    team.name, team.folded_name, team.founded, team.proposed_name = name, folded(name), True, ""
    team.save(update_fields=["name", "folded_name", "founded", "proposed_name"])


def _checked_name(team: Team, name: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= TEAM_NAME_LENGTH and name.isprintable()):
        reason = _("A team's name is 1 to %(length)s visible characters.")
        raise RefusalError(reason % {"length": TEAM_NAME_LENGTH})
    namesake = user_named(folded(name)) or user_named(name)
    outsider = namesake is not None and not team.members.filter(user=namesake).exists()
    if outsider or team.contest.teams.filter(folded_name=folded(name)).exclude(pk=team.pk).exists():
        raise RefusalError(_("“%(name)s” is the name of another team or user.") % {"name": name})
    return name


def _check_can_change(team: Team) -> None:
    if not teams_can_change(team.contest):
        raise RefusalError(_("Teams cannot change in this contest now."), HTTPStatus.FORBIDDEN)
    if team.disqualification or team.withdrawn:
        raise RefusalError(_("%(team)s is out of the contest.") % {"team": team}, HTTPStatus.FORBIDDEN)


def _check_room(team: Team, promised: int = 0) -> None:
    if team.members.count() + promised >= team.contest.team_size:
        reason = _("A team has at most %(size)s members, and this one has no place left.")
        raise RefusalError(reason % {"size": team.contest.team_size}, HTTPStatus.CONFLICT)
