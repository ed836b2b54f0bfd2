"""A page of a board made ready to draw: each interval on one axis, and the links between neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from leitai.site.contests.board.reading import Board, Line
from leitai.site.contests.models import Track
from leitai.site.pages.charts import Scale


@dataclass(frozen=True)
class Drawn:
    line: Line
    score: str
    low: str
    high: str
    parts: list[str]
    # Places on the axis, in percent.
    at: str
    left: str
    right: str
    tied_with_below: bool


@dataclass(frozen=True)
class Plot:
    rows: list[Drawn]
    ticks: list[tuple[str, str]]  # place, label
    has_intervals: bool

    @cached_property
    def grid(self) -> SafeString:
        return format_html_join("", '<line class="grid" x1="{0}" x2="{0}" y2="100%"/>', self.ticks)


def score_text(score: float | None, tracks: Sequence[Track]) -> str:
    if score is None:
        return "–"
    return f"{score:.2f}" if all(track.percentage for track in tracks) else f"{score:.6g}"


def plot(board: Board, start: int, count: int) -> Plot:
    lines = board.lines(start, start + count + 1)
    shown = lines[:count]
    values = [value for line in shown for value in (line.low, line.score, line.high) if value is not None]
    if not values:
        return Plot([], [], False)
    scale = Scale.spanning(min(values), max(values))

    def place(value: float | None) -> str:
        return "" if value is None else f"{100 - scale.down(value):.2f}%"

    rows = [
        Drawn(
            line=line,
            score=score_text(line.score, board.tracks),
            low=score_text(line.low, board.tracks),
            high=score_text(line.high, board.tracks),
            parts=[
                score_text(score, [track]) for score, track in zip(line.scores, board.tracks, strict=False)
            ],
            at=place(line.score),
            left=place(line.low),
            right=place(line.high),
            tied_with_below=below is not None and bool(below.tied_with_above),
        )
        for line, below in zip(shown, [*lines[1:], None], strict=False)
    ]
    steps = range(round((scale.high - scale.low) / scale.step) + 1)
    ticks = [(place(value), f"{round(value, 12):g}") for value in (scale.low + n * scale.step for n in steps)]
    return Plot(rows, ticks, any(line.low is not None for line in shown))
