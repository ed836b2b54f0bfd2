"""Reading a board. `view_for` alone decides which one a reader gets, for pages, the API and exports."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from leitai.ranking.intervals import CONFIDENCE
from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.contests.access import sees_problems
from leitai.site.contests.board.ledger import views_of
from leitai.site.contests.board.totals import is_higher_better
from leitai.site.contests.models import Phase, Row, Team, Track, View


class Line(NamedTuple):
    rank: int
    team_id: int
    team: str
    bar: str
    score: float
    low: float | None
    high: float | None
    p_value: float | None
    scores: list[float | None]
    uploaded_at: datetime

    @property
    def tied_with_above(self) -> bool | None:
        return is_tie(self.p_value)


def is_tie(p_value: float | None) -> bool | None:
    """Whether the paired test cannot tell two neighbours apart. None where there was no test."""
    return None if p_value is None else p_value > 1 - CONFIDENCE


def default_view(phase: Phase) -> View:
    return View.PRIVATE if phase.released else View.FROZEN if phase.is_frozen else View.PUBLIC


def views_for(viewer: Viewer, phase: Phase) -> list[View]:
    if is_organiser(viewer):
        return views_of(phase)
    return [View.PRIVATE, View.PUBLIC] if phase.released else [default_view(phase)]


def view_for(viewer: Viewer, phase: Phase, asked: str = "") -> View:
    """Even an organiser gets what everyone gets, unless they ask for another."""
    if not asked:
        return default_view(phase)
    if asked not in View.values:
        raise Http404
    if asked not in views_for(viewer, phase):
        raise PermissionDenied
    return View(asked)


@dataclass(frozen=True)
class Board:
    phase: Phase
    view: View
    tracks: list[Track]  # none, for a reader from whom the phase's problems are hidden
    higher_is_better: bool
    rows: QuerySet[Row]

    def lines(self, start: int = 0, stop: int | None = None) -> list[Line]:
        records = self.rows[start:stop].values_list(
            "team", "team__name", "team__bar", "score", "low", "high", "p_value", "scores", "uploaded_at"
        )
        return [Line(rank, *record) for rank, record in enumerate(records, start + 1)]

    def rank_of(self, team: Team) -> int | None:
        key = self.rows.filter(team=team).values_list("key", flat=True).first()
        return None if key is None else self.rows.filter(key__lte=key).count()


def board_for(viewer: Viewer, phase: Phase, asked: str = "") -> Board:
    view = view_for(viewer, phase, asked)
    tracks = list(phase.tracks.select_related("problem"))
    rows = Row.objects.filter(phase=phase, view=view).order_by("key")
    if not sees_problems(viewer, phase):
        return Board(phase, view, [], is_higher_better(tracks), rows if phase.has_started else rows.none())
    return Board(phase, view, tracks, is_higher_better(tracks), rows)
