"""Ladders in the API."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from leitai.site.accounts.tokens import OPEN_TO_ALL
from leitai.site.contests.access import visible_contest
from leitai.site.ladders.access import finished_games, sees_closed_period, visible_ladder, visible_ladders
from leitai.site.ladders.models import Contender, Game, Ladder, Period, Purpose, Side
from leitai.site.ladders.periods import is_final, period_of
from leitai.site.ladders.records import of_contender
from leitai.site.ladders.standings import Place, standings
from leitai.site.pages.paging import sliced

router = Router(tags=["ladders"], auth=OPEN_TO_ALL)

Number = Annotated[int, Field(ge=0, le=10**9)]


class LadderRow(Schema):
    id: int
    name: str
    team: str | None
    submission: int | None
    rank: int | None
    rating: float | None
    interval: tuple[float, float] | None
    games: int


class LadderOut(Schema):
    id: int
    phase: str
    problem: str
    period: Period
    final: bool
    rows: list[LadderRow]


class Ladders(Schema):
    ladders: list[LadderOut]


class GameFilter(Schema):
    entry: Number | None = None
    offset: Number = 0
    limit: Annotated[int, Field(ge=1, le=500)] = 100


class GameSide(Schema):
    id: int
    name: str
    points: float
    timeouts: int
    forfeit: str | None
    rating: float | None


class GameOut(Schema):
    id: int
    closed: bool
    finished_at: datetime
    setup: str
    home: GameSide
    away: GameSide
    home_score: float
    replay: str | None


class Games(Schema):
    games: list[GameOut]


@router.get("/contests/{slug}/ladders", url_name="ladders", response=Ladders)
def ladders(request: HttpRequest, slug: str) -> Ladders:
    """Live Elo, and the closed period's order once the phase is released. A team's best entry has a rank."""
    found = visible_ladders(request.user, visible_contest(request.user, slug))
    return Ladders(ladders=[_ladder(ladder) for ladder in found])


@router.get("/contests/{slug}/ladders/{int:pk}/games", url_name="ladder-games", response=Games)
def games(request: HttpRequest, slug: str, pk: int, wanted: Query[GameFilter]) -> Games:
    """Newest first. `entry` is the id of a row, and `replay` is the path of the replay's JSON."""
    ladder = visible_ladder(request.user, visible_contest(request.user, slug), pk)
    purposes = [Purpose.LIVE, *([Purpose.FINAL] if sees_closed_period(request.user, ladder.track) else [])]
    found = finished_games(ladder.track).filter(purpose__in=purposes)
    if wanted.entry is not None:
        found = found.filter(of_contender(wanted.entry))
    return Games(games=[_game(ladder, game) for game in sliced(found, wanted.offset, wanted.limit)])


def _ladder(ladder: Ladder) -> LadderOut:
    track = ladder.track
    return LadderOut(
        id=ladder.pk,
        phase=track.phase.name,
        problem=track.name,
        period=period_of(ladder),
        final=track.phase.released and is_final(ladder),
        rows=[_row(place) for place in standings(track, final=track.phase.released)],
    )


def _row(place: Place) -> LadderRow:
    one = place.contender
    return LadderRow(
        id=one.pk,
        name=str(one),
        team=one.team.name if one.team else None,
        submission=one.entry_id,
        rank=place.rank,
        rating=place.rating,
        interval=place.interval,
        games=place.games,
    )


def _game(ladder: Ladder, game: Game) -> GameOut:
    assert game.finished_at is not None
    assert game.home_score is not None
    return GameOut(
        id=game.pk,
        closed=game.purpose == Purpose.FINAL,
        finished_at=game.finished_at,
        setup=game.setup_name,
        home=_side(game.home, game.sides[0]),
        away=_side(game.away, game.sides[1]),
        home_score=game.home_score,
        replay=f"{ladder.contest.get_absolute_url()}games/{game.pk}/replay.json" if game.replay else None,
    )


def _side(contender: Contender, side: Side) -> GameSide:
    return GameSide(
        id=contender.pk,
        name=str(contender),
        points=side.points,
        timeouts=side.timeouts,
        forfeit=side.fault or None,
        rating=side.rating,
    )
