"""The leaderboard, the ranking and profiles."""

from collections import Counter
from datetime import UTC, datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from leitai.site.accounts.users import user_named
from leitai.site.achievements import boards
from leitai.site.achievements.distribution import distribution
from leitai.site.achievements.models import LEVELS, UNITS_PER_POINT, Standing, Tally
from leitai.site.pages.badges import TIERS
from leitai.site.pages.charts import time_lines
from leitai.site.pages.markup import render_markdown
from leitai.site.pages.paging import fetched_page, page_holding
from leitai.site.problems.access import visible_problem, visible_problems
from leitai.site.problems.brief import COLUMNS, Brief
from leitai.site.problems.views import heading


def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    problem = visible_problem(request.user, slug)
    tally = Tally.objects.filter(problem=problem).first() or Tally()
    own = problem.bests.filter(user=request.user).first() if request.user.is_authenticated else None
    place = boards.place_of(own) if own else 0
    page = fetched_page(request, tally.entrants, lambda start, count: boards.board(problem, start, count))
    context = {
        "page": page,
        "own": own,
        "own_place": place,
        "own_row": place if page_holding(place) == page.number else 0,
        "chart": tally.entrants and distribution(problem, tally.revision, own.score if own else None),
    }
    return render(
        request, "achievements/leaderboard.html", heading(request, problem, "leaderboard") | context
    )


def _standing(user_id: int | None) -> tuple[float, int]:
    """Points and rank. Without points, the rank is 0."""
    units = Standing.objects.filter(user=user_id).values_list("units", flat=True).first() if user_id else 0
    return (units / UNITS_PER_POINT, boards.rank_for(units)) if units else (0.0, 0)


def ranking(request: HttpRequest) -> HttpResponse:
    page = fetched_page(request, boards.ranked_users(), boards.ranking)
    rank = _standing(request.user.pk)[1]
    own_row = next((row.username for row in page.rows if row.username == request.user.username), "")
    context = {"page": page, "rank": rank, "own_page": page_holding(rank), "own_row": own_row}
    return render(request, "achievements/ranking.html", context)


def profile(request: HttpRequest, name: str) -> HttpResponse:
    if (person := user_named(name)) is None:
        raise Http404
    visible = visible_problems(request.user).filter(published=True, bests__user=person)
    columns = ("bests__score", "bests__level", "bests__reached", "tally__worth", *COLUMNS)
    bests = sorted(visible.values_list(*columns), key=lambda best: (-best[1], best[4]))
    results = [
        (Brief(*brief), score, worth[level] / UNITS_PER_POINT) for score, level, _, worth, *brief in bests
    ]
    at_level = Counter(best[1] for best in bests)
    points, rank = _standing(person.pk)
    context = {
        "person": person,
        "points": points,
        "rank": rank,
        "signature": person.is_active and render_markdown(person.signature),
        "results": results,
        "tiers": [(LEVELS[level], at_level[level]) for level in range(len(LEVELS) - 1, 0, -1)],
        "chart": _progress([best[2] for best in bests]),
    }
    return render(request, "achievements/profile.html", context)


def _progress(reached: list[list[int]]) -> str:
    """For each tier, the number of problems on which it had been reached, over time."""
    series = {}
    for index, tier in enumerate(LEVELS[1:]):
        moments = sorted(times[index] for times in reached if len(times) > index)
        if moments:
            series[str(TIERS[tier])] = [
                (datetime.fromtimestamp(moment, UTC), float(count)) for count, moment in enumerate(moments, 1)
            ]
    return time_lines(_("Progress"), series, until=timezone.now(), counts=True) if series else ""
