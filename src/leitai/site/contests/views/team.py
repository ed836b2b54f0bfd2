"""An entrant's own page: their team, its invitations, and their proof of identity."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leitai.site.accounts.roles import UserRequest, signed_in
from leitai.site.contests import eligibility, identity, teams
from leitai.site.contests.access import entrant_of
from leitai.site.contests.frame import contest_page, open_contest
from leitai.site.contests.models import TeamInvitation
from leitai.site.pages.paging import whole_number
from leitai.site.refusal import RefusalError


@signed_in
def team_page(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    if (entrant := entrant_of(request.user, contest)) is None:
        return redirect("contest-rules", slug)
    team = entrant.team
    members, sent = list(team.members.select_related("user")), list(team.invitations.select_related("user"))
    context = {
        "team": team,
        "members": members,
        "sent": sent,
        "received": TeamInvitation.objects.filter(user=request.user, team__contest=contest).select_related(
            "team"
        ),
        "can_change": teams.teams_can_change(contest) and not (team.disqualification or team.withdrawn),
        "has_room": len(members) + len(sent) < contest.team_size,
        "evidence_mb": identity.EVIDENCE_MB,
        "evidence_suffixes": ",".join(identity.EVIDENCE_SUFFIXES),
    }
    return contest_page(request, contest, "team", "contests/team.html", **context)


@require_POST
@signed_in
def act(request: UserRequest, slug: str) -> HttpResponse:
    contest, data = open_contest(request, slug), request.POST
    if (entrant := entrant_of(request.user, contest)) is None:
        raise RefusalError(_("Join the contest first."), HTTPStatus.FORBIDDEN)
    if "name" in data:
        teams.name_team(entrant.team, data["name"])
    elif "invite" in data:
        teams.invite(entrant.team, data["invite"].replace("\0", ""))
    elif "accept" in data:
        team = teams.accept_invitation(entrant, whole_number(data, "accept"))
        messages.success(request, _("You are now in %(team)s.") % {"team": team})
    elif "drop" in data:
        teams.drop_invitation(entrant, whole_number(data, "drop"))
    elif "leave" in data:
        teams.leave(entrant)
    elif "withdraw" in data:
        eligibility.withdraw(entrant.team, request.user)
    elif evidence := request.FILES.get("evidence"):
        identity.send_evidence(entrant, evidence)
    return redirect("contest-team", slug)
