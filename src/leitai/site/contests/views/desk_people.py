"""The organiser's pages for teams, entrants, their requests and their uploads."""

from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from leitai.site.accounts.roles import UserRequest, organisers_only
from leitai.site.contests import eligibility, identity, quota, registration, teams
from leitai.site.contests.board.export import csv_response
from leitai.site.contests.duplicates import identical_uploads
from leitai.site.contests.forms import GrantForm
from leitai.site.contests.frame import desk_page, open_contest
from leitai.site.contests.models import Bar, Contest, Identity
from leitai.site.contests.views.competing import counting_submissions, listed_entries
from leitai.site.pages.errors import back
from leitai.site.pages.paging import fetched_page, numbered_page, sliced
from leitai.site.refusal import RefusalError
from leitai.site.storage import download

REQUESTS_SHOWN = 50


def waiting_requests(contest: Contest) -> dict[str, QuerySet[Any]]:
    entrants = contest.entrants.select_related("user", "team")
    return {
        "admissions": entrants.filter(admitted=False),
        "foundings": contest.teams.exclude(proposed_name="").order_by("id"),
        "identities": entrants.filter(identity=Identity.PENDING),
    }


@organisers_only
def requests_page(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    waiting = {name: list(found[:REQUESTS_SHOWN]) for name, found in waiting_requests(contest).items()}
    return desk_page(request, contest, "requests", "contests/desk/requests.html", **waiting)


@organisers_only
def team_list(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    found = contest.teams.prefetch_related("members__user").order_by("folded_name")
    if word := request.GET.get("q", "").strip():
        people = contest.entrants.filter(
            Q(user__username__icontains=word) | Q(user__full_name__icontains=word)
        )
        found = found.filter(Q(folded_name__contains=teams.folded(word)) | Q(pk__in=people.values("team")))
    if (bar := request.GET.get("bar")) in Bar.values:
        found = found.filter(bar=bar)
    page = numbered_page(request, found)
    return desk_page(request, contest, "teams", "contests/desk/teams.html", page=page, bars=Bar.choices)


@organisers_only
def roster(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    asked = [question.text for question in registration.questions_of(contest)]
    header = ["team", "user", "full_name", "email", "joined_at", "admitted", "identity", "bar", *asked]
    rows = (
        [
            *(one.team.name, one.user.username, one.user.full_name, one.user.email),
            one.joined_at.astimezone(contest.zone).isoformat(timespec="seconds"),
            *(one.admitted, one.identity, one.team.bar, *(one.details.get(text, "") for text in asked)),
        ]
        for one in contest.entrants.select_related("user", "team").order_by("team__folded_name", "id")
    )
    return csv_response(f"{slug}-entrants.csv", header, rows)


@organisers_only
def team_page(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest = open_contest(request, slug)
    team = get_object_or_404(contest.teams, pk=pk)
    context = {
        "team": team,
        "members": list(team.members.select_related("user")),
        "allowances": team.allowances.exclude(minutes=0, attempts=0).select_related("phase"),
        "form": GrantForm(None, contest),
        "page": numbered_page(request, listed_entries(contest).filter(team=team)),
        "counting": counting_submissions(team),
    }
    return desk_page(request, contest, "teams", "contests/desk/team.html", **context)


@require_POST
@organisers_only
def team_act(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest, data, actor = open_contest(request, slug), request.POST, request.user
    team = get_object_or_404(contest.teams, pk=pk)
    if "approved" in data:
        teams.decide_team(team, data["approved"] == "yes", actor)
    elif "disqualify" in data:
        eligibility.disqualify(team, data["disqualify"].replace("\0", ""), actor)
    elif "withdraw" in data:
        eligibility.withdraw(team, actor)
    elif "reinstate" in data:
        eligibility.reinstate(team, actor)
    elif "grant" in data:
        if not (form := GrantForm(data, contest)).is_valid():
            raise RefusalError(next(iter(form.errors.values()))[0])
        numbers = {name: form.cleaned_data[name] or 0 for name in ("attempts", "minutes")}
        quota.grant(team, form.cleaned_data["phase"], actor, **numbers)
    return back(request)


@require_POST
@organisers_only
def entrant_act(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    data, actor = request.POST, request.user
    entrant = get_object_or_404(open_contest(request, slug).entrants, pk=pk)
    if "admitted" in data:
        registration.set_admitted(entrant, data["admitted"] == "yes", actor)
    elif "verified" in data:
        identity.decide_identity(
            entrant, data["verified"] == "yes", actor, data.get("note", "").replace("\0", "")
        )
    elif "staff" in data:
        eligibility.set_staff(entrant, data["staff"] == "yes", actor)
    elif "take_out" in data:
        teams.take_out(entrant, actor)
    return back(request)


@organisers_only
def evidence(request: UserRequest, slug: str, pk: int) -> FileResponse:
    entrant = get_object_or_404(open_contest(request, slug).entrants, pk=pk)
    if not entrant.evidence:
        raise Http404
    response = download(entrant.evidence, entrant.evidence_name)
    response["Cache-Control"] = "no-store"
    return response


@organisers_only
def entry_list(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    entries = listed_entries(contest)
    page = fetched_page(request, entries.count(), partial(sliced, entries))
    return desk_page(request, contest, "entries", "contests/desk/entries.html", page=page)


@organisers_only
def duplicates(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    return desk_page(
        request, contest, "duplicates", "contests/desk/duplicates.html", groups=identical_uploads(contest)
    )
