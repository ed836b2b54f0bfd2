"""Each team's score by dimension, and the charts behind one entry's."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leitai.site.accounts.roles import is_organiser
from leitai.site.contests.access import sees_problems, team_of
from leitai.site.contests.board.reading import Board, board_for
from leitai.site.contests.frame import contest_page, open_contest
from leitai.site.contests.models import Contest, Row, Track, View
from leitai.site.ladders.access import visible_track
from leitai.site.pages.paging import PAGE_ROWS, numbered_page
from leitai.site.reviews.dimensions import Dimension, charted_tracks, dimensions_of
from leitai.site.submissions.models import Judgement, Submission


def _sees_all_charts(request: HttpRequest, contest: Contest) -> bool:
    """They describe how an agent plays, which its rivals and its reviewers should not know."""
    return is_organiser(request.user) or contest.has_ended


def _scores(board: Board, track: Track, rows: list[Row]) -> list[tuple[float | None, list[Dimension]]]:
    """Of the submission that counts in each row."""
    column = board.tracks.index(track)
    counted = Submission.objects.filter(pk__in=[row.submissions[column] or 0 for row in rows])
    judgements = Judgement.objects.filter(pk__in=counted.values("judgement"))
    found = {
        one.submission_id: dimensions_of(one, track, private=board.view == View.PRIVATE)
        for one in judgements.only("submission", "charts", "public_metrics", "private_metrics")
    }
    return [(row.scores[column], found.get(row.submissions[column], [])) for row in rows]


def dimension_table(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    contest = open_contest(request, slug)
    track = visible_track(request.user, contest, pk)
    board = board_for(request.user, track.phase)
    page = numbered_page(request, board.rows.select_related("team"))
    scores = _scores(board, track, page.rows)
    names = list(dict.fromkeys(one.name for _, dimensions in scores for one in dimensions))
    rows = [
        (rank, row.team, score, list(map({one.name: one.score for one in dimensions}.get, names)))
        for rank, (row, (score, dimensions)) in enumerate(
            zip(page.rows, scores, strict=True), (page.number - 1) * PAGE_ROWS + 1
        )
        if score is not None
    ]
    context = {
        "track": track,
        "tracks": [one for one in charted_tracks(contest) if sees_problems(request.user, one.phase)],
        "names": names,
        "rows": rows,
        "page": page,
        "own": team_of(request.user, contest),
        "sees_all": _sees_all_charts(request, contest),
    }
    return contest_page(request, contest, "dimensions", "reviews/dimensions.html", **context)


def dimension_charts(request: HttpRequest, slug: str, pk: int, team_id: int) -> HttpResponse:
    contest = open_contest(request, slug)
    track = visible_track(request.user, contest, pk)
    board = board_for(request.user, track.phase)
    row = get_object_or_404(board.rows, team=team_id)
    if not (_sees_all_charts(request, contest) or row.team == team_of(request.user, contest)):
        raise PermissionDenied
    ((score, dimensions),) = _scores(board, track, [row])
    context = {"track": track, "team": row.team, "score": score, "dimensions": dimensions}
    return contest_page(request, contest, "dimensions", "reviews/charts.html", **context)
