"""Boards in the API."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from leitai.site.accounts.tokens import OPEN_TO_ALL
from leitai.site.achievements import boards
from leitai.site.problems.access import visible_problem

router = Router(tags=["boards"], auth=OPEN_TO_ALL)


class Window(Schema):
    offset: Annotated[int, Field(ge=0, le=10**9)] = 0
    limit: Annotated[int, Field(ge=1, le=500)] = 100


class ProblemPlace(Schema):
    rank: int
    user: str
    score: float
    tier: str | None
    uploaded_at: datetime


class ProblemBoard(Schema):
    rows: list[ProblemPlace]


class RankingRow(Schema):
    rank: int
    user: str
    points: float


class Ranking(Schema):
    rows: list[RankingRow]


@router.get("/problems/{slug}/leaderboard", url_name="problem-leaderboard", response=ProblemBoard)
def problem_leaderboard(request: HttpRequest, slug: str, window: Query[Window]) -> ProblemBoard:
    """Each user's best public score. Of equal scores, the earlier upload ranks first."""
    problem = visible_problem(request.user, slug)
    rows = [
        ProblemPlace(
            rank=place.rank,
            user=place.username,
            score=place.score,
            tier=problem.tier_of(place.score),
            uploaded_at=place.uploaded_at,
        )
        for place in boards.board(problem, window.offset, window.limit)
    ]
    return ProblemBoard(rows=rows)


@router.get("/ranking", url_name="ranking", response=Ranking)
def ranking(request: HttpRequest, window: Query[Window]) -> Ranking:
    """Users by their points from all problems' pools."""
    ranks = boards.ranking(window.offset, window.limit)
    return Ranking(rows=[RankingRow(rank=one.rank, user=one.username, points=one.points) for one in ranks])
