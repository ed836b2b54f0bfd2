"""Ratings game by game, and intervals on one axis, placed in percentages as the site's other charts are."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from leitai.site.ladders.models import Contender
from leitai.site.ladders.records import history_of
from leitai.site.pages.charts import COLOURS, Scale

MOST_POINTS = 400


@dataclass(frozen=True)
class Span:
    """A value and its interval, as places on an axis."""

    at: str
    left: str
    right: str


@dataclass(frozen=True)
class Axis:
    scale: Scale

    @classmethod
    def holding(cls, intervals: Iterable[tuple[float, float]]) -> "Axis | None":
        ends = [end for interval in intervals for end in interval]
        return cls(Scale.spanning(min(ends), max(ends))) if ends else None

    def place(self, value: float) -> str:
        return f"{100 - self.scale.down(value):.1f}%"

    def span(self, value: float, interval: tuple[float, float]) -> Span:
        return Span(self.place(value), self.place(interval[0]), self.place(interval[1]))

    @property
    def ticks(self) -> list[tuple[str, str]]:
        low, step = self.scale.low, self.scale.step
        values = [low + number * step for number in range(round((self.scale.high - low) / step) + 1)]
        return [(self.place(value), f"{value:g}") for value in values]


def rating_chart(contenders: Sequence[Contender]) -> str:
    """By the number of games played, since games come in bursts."""
    histories = [(one, history) for one in contenders if len(history := history_of(one)) > 1]
    if not histories:
        return ""
    ratings = [rating for _, history in histories for rating in history]
    scale = Scale.spanning(min(ratings), max(ratings))
    games = Axis(Scale.spanning(0, max(len(history) for _, history in histories) - 1, whole=True))
    lines = [
        {"name": str(one), "colour": number % COLOURS, "path": _path(history, games.scale, scale)}
        for number, (one, history) in enumerate(histories)
    ]
    context = {"lines": lines, "grid": SafeString(scale.grid()), "ticks": games.ticks}
    return render_to_string("ladders/chart.html", context)


def _path(history: Sequence[float], games: Scale, ratings: Scale) -> str:
    drawn = [*range(0, len(history) - 1, math.ceil(len(history) / MOST_POINTS)), len(history) - 1]
    return "M" + "L".join(f"{100 - games.down(game):.2f} {ratings.down(history[game]):.2f}" for game in drawn)
