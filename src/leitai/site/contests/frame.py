"""What surrounds a contest's pages, and the places where other apps add to it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from leitai.site.contests.access import entrant_of, visible_contest
from leitai.site.contests.models import Contest
from leitai.site.contests.schedule import has_closed
from leitai.site.pages.frame import Tab

# Tabs after "Leaderboard", and entries in the organiser's index before "Audit log".
contest_tabs: list[Callable[[HttpRequest, Contest], Tab | None]] = []
desk_tabs: list[Callable[[HttpRequest, Contest], Tab | None]] = []
# Each gives safe HTML for the side column of a contest's front page, or nothing.
overview_cards: list[Callable[[HttpRequest, Contest], str]] = []


def open_contest(request: HttpRequest, slug: str) -> Contest:
    """From here on, the request's times are read and shown in the contest's zone."""
    contest = visible_contest(request.user, slug)
    timezone.activate(contest.zone)
    return contest


def contest_page(
    request: HttpRequest, contest: Contest, tab: str, template: str, **context: Any
) -> HttpResponse:
    """Render a template that extends contests/frame.html."""
    url, entrant = contest.get_absolute_url(), entrant_of(request.user, contest)
    tabs = [
        Tab("overview", _("Overview"), url),
        Tab("submit", _("Compete"), f"{url}submit/"),
        Tab("board", _("Leaderboard"), f"{url}leaderboard/"),
        *filter(None, (make(request, contest) for make in contest_tabs)),
        Tab("rules", _("Rules"), f"{url}rules/"),
    ]
    if entrant:
        tabs.append(Tab("team", _("My team") if contest.team_size > 1 else _("My entry"), f"{url}team/"))
    tabs.append(Tab("questions", _("Questions"), f"{url}questions/"))
    if contest.discussion or contest.has_ended:
        tabs.append(Tab("discussion", _("Discussion"), f"/discussions/?scope={contest.scope}"))
    frame = {
        "contest": contest,
        "here": url,
        "entrant": entrant,
        "tab": tab,
        "tabs": tabs,
        "closed": has_closed(contest),
    }
    return render(request, template, frame | context)


def desk_page(
    request: HttpRequest, contest: Contest, section: str, template: str, **context: Any
) -> HttpResponse:
    """Render an organiser's template, which extends contests/desk/frame.html."""
    url = f"{contest.get_absolute_url()}manage/"
    index = [
        Tab("status", _("Status"), url),
        Tab("settings", _("Settings"), f"{url}settings/"),
        Tab("teams", _("Teams"), f"{url}teams/"),
        Tab("requests", _("Requests"), f"{url}requests/"),
        Tab("entries", _("Submissions"), f"{url}submissions/"),
        Tab("duplicates", _("Identical uploads"), f"{url}identical/"),
        Tab("corrections", _("Corrections"), f"{url}corrections/"),
        *filter(None, (make(request, contest) for make in desk_tabs)),
        Tab("log", _("Audit log"), f"{url}log/"),
    ]
    return contest_page(request, contest, "desk", template, desk=url, index=index, section=section, **context)
