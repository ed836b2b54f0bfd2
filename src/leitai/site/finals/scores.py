"""The final score: a weighted mean of the leaderboard, the review and the defence, each from 0 to 100."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from leitai.site.contests.board.counting import rounded
from leitai.site.contests.eligibility import eligible_rows
from leitai.site.contests.models import Row
from leitai.site.finals.models import Candidate, Finals, Mark, Stage

FULL = 100.0


@dataclass(frozen=True)
class Sheet:
    """A stage that nobody has marked counts as 0."""

    candidate: Candidate
    place: int  # on the leaderboard, among the candidates
    board: float
    review: float | None
    defence: float | None
    total: float


def sheets_of(finals: Finals) -> list[Sheet]:
    """Of the candidates who are still in, best first. The leaderboard breaks ties."""
    candidates = {one.team_id: one for one in finals.candidates.filter(active=True).select_related("team")}
    rows = list(eligible_rows(finals.phase).filter(team__in=list(candidates)))
    marks, shares = _mean_marks(finals), finals.shares
    sheets = []
    for place, (row, board) in enumerate(zip(rows, _board_points(finals, rows), strict=True), 1):
        candidate = candidates[row.team_id]
        review, defence = marks.get((candidate.pk, Stage.REVIEW)), marks.get((candidate.pk, Stage.DEFENCE))
        total = (
            shares["board"] * board + shares["review"] * (review or 0) + shares["defence"] * (defence or 0)
        )
        sheets.append(Sheet(candidate, place, board, review, defence, total))
    return sorted(sheets, key=lambda sheet: (-rounded(sheet.total), sheet.place))


def final_sheets(finals: Finals) -> list[Sheet]:
    return [sheet for sheet in sheets_of(finals) if sheet.candidate.finalist]


def _board_points(finals: Finals, rows: list[Row]) -> list[float]:
    """The mean score, where scores run from 0 to 100. On any other scale, places give the points."""
    tracks = list(finals.phase.tracks.all())
    if all(track.missing_is_zero for track in tracks):
        return [row.score / sum(track.weight for track in tracks) for row in rows]
    return [FULL * max(0, finals.top - ahead) / finals.top for ahead in range(len(rows))]


def _mean_marks(finals: Finals) -> dict[tuple[int, str], float]:
    given = defaultdict(list)
    for mark in Mark.objects.filter(candidate__finals=finals):
        possible = sum(criterion.points for criterion in finals.rubric(mark.stage))
        given[mark.candidate_id, mark.stage].append(FULL * sum(mark.points) / possible)
    return {key: fmean(values) for key, values in given.items()}
