"""One game's page, its replay, and the viewer that plays it."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control

from leitai.judge.game import Viewer, game_class
from leitai.judge.plugins import plugins
from leitai.judge.replay import replay_page
from leitai.site.contests.frame import contest_page, open_contest
from leitai.site.ladders.access import visible_game
from leitai.site.ladders.models import Purpose
from leitai.site.ladders.replays import read_replay, send_json, stored_replay

VIEWER_CACHE_SECONDS = 600


def game_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    contest = open_contest(request, slug)
    game = visible_game(request.user, contest, pk)
    reviewed = game.purpose == Purpose.REVIEW
    context = {
        "game": game,
        "url": f"{contest.get_absolute_url()}{'reviews' if reviewed else 'ladders'}/{game.track_id}/",
        "reviewed": reviewed,
        "sides": list(zip((game.home, game.away), game.sides, (1, 0), strict=True)),
    }
    return contest_page(request, contest, "review" if reviewed else "ladder", "ladders/game.html", **context)


def replay_json(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    return send_json(request, stored_replay(visible_game(request.user, open_contest(request, slug), pk)))


def replay_file(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """One page that plays by itself, to keep after the site has let the replay go."""
    game = visible_game(request.user, open_contest(request, slug), pk)
    page = replay_page(read_replay(game), str(game.home), str(game.away))
    disposition = content_disposition_header(True, f"game-{game.pk}.html") or ""
    return HttpResponse(page, "application/octet-stream", headers={"Content-Disposition": disposition})


@cache
def _viewer_of(name: str) -> Viewer:
    if name not in plugins("leitai.games"):
        raise Http404
    return game_class(name).model_construct().viewer


@cache_control(public=True, max_age=VIEWER_CACHE_SECONDS)
def viewer_script(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(_viewer_of(name).script, "text/javascript; charset=utf-8")


@cache_control(public=True, max_age=VIEWER_CACHE_SECONDS)
def viewer_style(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(_viewer_of(name).stylesheet, "text/css; charset=utf-8")
