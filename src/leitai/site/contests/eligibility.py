"""Which teams may enter a phase, and which may reach the finals and win prizes."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.board.ledger import refresh_team
from leitai.site.contests.board.totals import is_higher_better
from leitai.site.contests.models import Bar, Contest, Entrant, Identity, Phase, Row, Team, View
from leitai.site.contests.models.people import REASON_LENGTH
from leitai.site.contests.signals import eligibility_changed
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError


def reassess(team: Team) -> None:
    """Call it after any change to the team's standing or to its members."""
    members = list(team.members.all())
    for member in members:
        member.contest = team.contest  # saves a query for each
    unverified = any(member.identity != Identity.VERIFIED for member in members)
    bars = {
        Bar.DISQUALIFIED: bool(team.disqualification),
        Bar.WITHDRAWN: team.withdrawn,
        Bar.STAFF: any(member.staff for member in members),
        Bar.UNVERIFIED: team.contest.verify_identity and unverified,
        Bar.INCOMPLETE: any(member.unanswered for member in members),
    }
    bar = next((bar.value for bar, holds in bars.items() if holds), "")
    team.bar = bar
    if Team.objects.filter(pk=team.pk).exclude(bar=bar).update(bar=bar):
        eligibility_changed.send(Team, team=team)


def reassess_all(contest: Contest) -> None:
    for team in contest.teams.prefetch_related("members"):
        reassess(team)


def disqualify(team: Team, reason: str, actor: User) -> None:
    """The team leaves every board and can upload no more. Its members see the reason."""
    if not (reason := " ".join(reason.split())[:REASON_LENGTH]):
        raise RefusalError(_("Give the reason. The team will see it."))
    with locked(team.contest.scope):
        record(
            actor,
            gettext_noop("Disqualified %(team)s: %(reason)s"),
            team.contest.scope,
            team=team,
            reason=reason,
        )
        _change(team, disqualification=reason)


def withdraw(team: Team, actor: User) -> None:
    """The team keeps its row, and gives up its place in the finals and any prize."""
    with locked(team.contest.scope):
        record(actor, gettext_noop("Withdrew %(team)s"), team.contest.scope, team=team)
        _change(team, withdrawn=True)


def reinstate(team: Team, actor: User) -> None:
    with locked(team.contest.scope):
        record(actor, gettext_noop("Reinstated %(team)s"), team.contest.scope, team=team)
        _change(team, disqualification="", withdrawn=False)


def set_staff(entrant: Entrant, staff: bool, actor: User) -> None:
    with locked(entrant.contest.scope):
        Entrant.objects.filter(pk=entrant.pk).update(staff=staff)
        entrant.refresh_from_db()
        action = (
            gettext_noop("Marked %(user)s as staff") if staff else gettext_noop("Let %(user)s win prizes")
        )
        record(actor, action, entrant.contest.scope, user=entrant)
        reassess(entrant.team)


def _change(team: Team, **fields: object) -> None:
    with locked("results"):
        Team.objects.filter(pk=team.pk).update(**fields)
        team.refresh_from_db()
        refresh_team(team)
        reassess(team)


def standing_view(phase: Phase) -> View:
    """The board that decides things. It is never the frozen one, and private only once that is released."""
    return View.PRIVATE if phase.released else View.PUBLIC


def qualifying_rows(phase: Phase) -> QuerySet[Row] | None:
    """The rows in an earlier phase that let their teams into this one. None, if it asks for nothing."""
    if (earlier := phase.requires) is None:
        return None
    rows = earlier.rows.filter(view=standing_view(earlier))
    if phase.requires_score is None:
        return rows
    if is_higher_better(list(earlier.tracks.all())):
        return rows.filter(score__gte=phase.requires_score)
    return rows.filter(score__lte=phase.requires_score)


def qualifies(team: Team, phase: Phase) -> bool:
    rows = qualifying_rows(phase)
    return rows is None or rows.filter(team=team).exists()


def eligible_rows(phase: Phase) -> QuerySet[Row]:
    """The board without the teams that do not count, best first. Their places pass to the next."""
    rows = phase.rows.filter(view=standing_view(phase), team__bar="").select_related("team").order_by("key")
    qualifying = qualifying_rows(phase)
    return rows if qualifying is None else rows.filter(team__in=qualifying.values("team"))
