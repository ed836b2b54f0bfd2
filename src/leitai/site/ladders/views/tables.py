"""A ladder's standings, its head-to-head results, its games, and each entry's page."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leitai.site.contests.access import team_of
from leitai.site.jobs.line import any_worker_alive
from leitai.site.ladders.access import finished_games
from leitai.site.ladders.charts import Axis, rating_chart
from leitai.site.ladders.models import Contender, Game
from leitai.site.ladders.records import of_contender, records_in, summed
from leitai.site.ladders.standings import standings
from leitai.site.ladders.views.frame import Reading, ladder_page, reading_of
from leitai.site.pages.paging import fetched_page, numbered_page, whole_number

ENTRIES_CHARTED = 6
ENTRIES_CROSSED = 12
LATEST_GAMES = 5


def _games(reading: Reading) -> QuerySet[Game]:
    return finished_games(reading.ladder.track).filter(purpose=reading.purpose)


def _contender(reading: Reading, pk: int) -> Contender:
    contenders = Contender.objects.select_related("entry__team", "entry__submission")
    contender = get_object_or_404(contenders, track=reading.ladder.pk, pk=pk)
    # A review's house model is not on the ladder.
    if (
        contender.entry is None
        and contender.retired
        and not _games(reading).filter(of_contender(pk)).exists()
    ):
        raise Http404
    return contender


def standings_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    reading = reading_of(request, slug, pk)
    own, everything = team_of(request.user, reading.ladder.contest), "all" in request.GET
    places = standings(reading.ladder.track, final=reading.final)
    leading = [place for place in places if place.leads_its_team]
    shown = places if everything else leading
    page = fetched_page(request, len(shown), lambda start, count: shown[start : start + count])
    axis = Axis.holding(place.interval for place in page.rows if place.interval)
    context = {
        "page": page,
        "rows": [
            (place, axis.span(place.rating or 0, place.interval) if axis and place.interval else None)
            for place in page.rows
        ],
        "axis": axis,
        "own": own,
        "own_places": [place for place in places if own and place.contender.team == own],
        "everything": everything,
        "has_more": len(places) > len(leading),
        "chart": ""
        if reading.final
        else rating_chart([place.contender for place in leading[:ENTRIES_CHARTED]]),
        "games": list(_games(reading)[:LATEST_GAMES]),
        "stalled": not any_worker_alive(),
    }
    return ladder_page(request, reading, "standings", "ladders/standings.html", **context)


def head_to_head(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    reading = reading_of(request, slug, pk)
    places = standings(reading.ladder.track, final=reading.final, most=ENTRIES_CROSSED * reading.ladder.keep)
    top = [place.contender for place in places if place.leads_its_team and place.games][:ENTRIES_CROSSED]
    records = records_in(_games(reading).filter(home__in=top, away__in=top))
    rows = [(one, [(other, records.get((one.pk, other.pk))) for other in top]) for one in top]
    return ladder_page(request, reading, "crosstable", "ladders/crosstable.html", rows=rows)


def game_list(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    reading = reading_of(request, slug, pk)
    page = numbered_page(request, _games(reading))
    return ladder_page(request, reading, "games", "ladders/games.html", page=page, games=page.rows)


def entry_page(request: HttpRequest, slug: str, pk: int, contender_id: int) -> HttpResponse:
    reading = reading_of(request, slug, pk)
    contender = _contender(reading, contender_id)
    games = _games(reading).filter(of_contender(contender))
    records = {other: record for (one, other), record in records_in(games).items() if one == contender.pk}
    opponents = (
        Contender.objects.filter(pk__in=records).select_related("entry__team").order_by("-rating", "pk")
    )
    against = next((one for one in opponents if one.pk == whole_number(request.GET, "against")), None)
    page = numbered_page(request, games.filter(of_contender(against)) if against else games)
    places = standings(reading.ladder.track, final=reading.final)
    context = {
        "contender": contender,
        "place": next((place for place in places if place.contender == contender), None),
        "record": summed(records.values()),
        "opponents": [(one, records[one.pk]) for one in opponents],
        "against": against,
        "page": page,
        "rows": [_from_side_of(contender, game) for game in page.rows],
        "chart": "" if reading.final else rating_chart([contender]),
        "is_own": contender.team is not None
        and contender.team == team_of(request.user, reading.ladder.contest),
    }
    return ladder_page(request, reading, "entry", "ladders/entry.html", **context)


def _from_side_of(contender: Contender, game: Game) -> dict[str, object]:
    at_home = game.home_id == contender.pk
    ours, theirs = game.sides if at_home else game.sides[::-1]
    score = game.home_score if at_home else 1 - (game.home_score or 0)
    return {
        "game": game,
        "opponent": game.away if at_home else game.home,
        "ours": ours,
        "theirs": theirs,
        "score": score,
    }
