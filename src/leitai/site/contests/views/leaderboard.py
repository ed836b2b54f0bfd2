"""The leaderboard's page and its exports."""

import pydantic_core
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from leitai.site.contests.access import named_phase, team_of
from leitai.site.contests.board.export import board_as_csv, board_as_json, export_name
from leitai.site.contests.board.history import histories
from leitai.site.contests.board.plot import plot
from leitai.site.contests.board.reading import Board, board_for, default_view, views_for
from leitai.site.contests.frame import contest_page, open_contest
from leitai.site.contests.models import Team, View
from leitai.site.contests.release import has_hidden_part
from leitai.site.contests.teams import folded
from leitai.site.pages.charts import time_lines
from leitai.site.pages.paging import PAGE_ROWS, Page, page_holding, whole_number

TEAMS_CHARTED = 6


def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    phase = named_phase(contest, request.GET.get("phase", ""))
    if phase is None:
        return contest_page(request, contest, "board", "contests/board.html")
    board = board_for(request.user, phase, request.GET.get("view", ""))
    own, sought = team_of(request.user, contest), _sought(board, request.GET.get("find", ""))
    total, sought_rank = board.rows.count(), sought and board.rank_of(sought)
    wanted = whole_number(request.GET, "page") or page_holding(sought_rank or 1)
    number = min(wanted, page_holding(total))
    drawn = plot(board, (number - 1) * PAGE_ROWS, PAGE_ROWS)
    own_rank = own and board.rank_of(own)
    context = {
        "board": board,
        "phase": phase,
        "phases": [one for one in contest.phases.all() if one.has_started],
        "views": views_for(request.user, phase),
        "hidden_from_entrants": not phase.released and board.view != default_view(phase),
        "partial": board.view != View.PRIVATE and any(map(has_hidden_part, board.tracks)),
        "plot": drawn,
        "page": Page(drawn.rows, number, page_holding(total), total),
        "own": own,
        "own_rank": own_rank,
        "own_page": page_holding(own_rank or 1),
        "sought": sought,
        "chart": "" if request.headers.get("HX-Request") else _chart(board, own if own_rank else None),
    }
    return contest_page(request, contest, "board", "contests/board.html", **context)


def _sought(board: Board, text: str) -> Team | None:
    if not (name := folded(text.strip())):
        return None
    rows = board.rows.select_related("team")
    row = rows.filter(team__folded_name=name).first() or rows.filter(team__folded_name__contains=name).first()
    return row.team if row else None


def _chart(board: Board, own: Team | None) -> str:
    names = {line.team_id: line.team for line in board.lines(0, TEAMS_CHARTED)}
    if own:
        names[own.pk] = own.name
    series = {names[team]: points for team, points in histories(board, list(names)).items()}
    if not series:
        return ""
    phase = board.phase
    stop = phase.freeze if board.view == View.FROZEN else phase.end
    until = max(min(timezone.now(), stop or timezone.now()), *(points[-1][0] for points in series.values()))
    return time_lines(_("Public scores over time"), series, until)


def _asked(request: HttpRequest, slug: str) -> Board:
    phase = named_phase(open_contest(request, slug), request.GET.get("phase", ""))
    if phase is None:
        raise Http404
    return board_for(request.user, phase, request.GET.get("view", ""))


def as_csv(request: HttpRequest, slug: str) -> HttpResponse:
    return board_as_csv(_asked(request, slug))


def as_json(request: HttpRequest, slug: str) -> HttpResponse:
    board = _asked(request, slug)
    headers = {"Content-Disposition": content_disposition_header(True, f"{export_name(board)}.json") or ""}
    return HttpResponse(pydantic_core.to_json(board_as_json(board)), "application/json", headers=headers)
