"""A review's progress and result, and its games once they have names."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from leitai.site.contests.access import team_of
from leitai.site.contests.board.export import csv_response
from leitai.site.contests.frame import contest_page, open_contest
from leitai.site.ladders.access import finished_games
from leitai.site.ladders.charts import Axis
from leitai.site.ladders.house import rules_of
from leitai.site.ladders.records import of_contender
from leitai.site.pages.paging import numbered_page, whole_number
from leitai.site.reviews.models import Stage
from leitai.site.reviews.sheet import Sheet
from leitai.site.reviews.stages import sees_names
from leitai.site.reviews.views.frame import visible_review, visible_reviews


def review_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    contest = open_contest(request, slug)
    review = visible_review(request.user, contest, pk)
    sheet = Sheet(review)
    context: dict[str, object] = {
        "review": review,
        "reviews": visible_reviews(request.user, contest),
        "sheet": sheet,
        "setups": len(rules_of(review.track).setups),
        "own": team_of(request.user, contest),
        "own_progress": next(
            (sheet.progress_of(one) for one in sheet.reviewers if one == request.user), None
        ),
    }
    # Even an organiser gets what everyone gets, unless they ask for more.
    if review.stage == Stage.PUBLISHED or (
        "totals" in request.GET and sees_names(request.user, review.track)
    ):
        context |= _result(request, sheet)
    return contest_page(request, contest, "review", "reviews/review.html", **context)


def _result(request: HttpRequest, sheet: Sheet) -> dict[str, object]:
    lines = sheet.lines()
    axis = Axis.holding(line.total.interval for line in lines)
    sought = next(
        (one for one in sheet.candidates if one.contender_id == whole_number(request.GET, "of")), None
    )
    games = finished_games(sheet.review.track).filter(pk__in=sheet.review.games)
    page = numbered_page(request, games.filter(of_contender(sought.contender)) if sought else games)
    return {
        "rows": [(line, axis and axis.span(line.total.points, line.total.interval)) for line in lines],
        "axis": axis,
        "sought": sought,
        "page": page,
        "games": [(game, sheet.choices_on(game)) for game in page.rows],
    }


def result_csv(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    review = visible_review(request.user, open_contest(request, slug), pk)
    if not sees_names(request.user, review.track):
        raise PermissionDenied
    rows = (
        [
            line.rank,
            str(line.candidate.contender.team or line.candidate),
            line.total.points,
            *line.total.interval,
        ]
        for line in Sheet(review).lines()
    )
    return csv_response(f"{slug}-review.csv", ["rank", "team", "points", "low", "high"], rows)
