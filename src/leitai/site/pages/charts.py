"""Charts as SVG, drawn on the server and coloured by the style sheet.

Marks are placed in percentages and text keeps its size, so one chart suits a phone and a wide screen.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from html import escape

from django.utils import timezone
from django.utils.safestring import SafeString

COLOURS = 8
TICKS = 4
BAR_SHARE = 0.84  # of the room that a bar or a group of bars has
HISTOGRAM_LABELS = 5
SHORT_SPAN = timedelta(days=3)

Point = tuple[datetime, float]


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float

    @classmethod
    def spanning(cls, low: float, high: float, *, whole: bool = False) -> "Scale":
        """Round ends and a round step."""
        rough = (high - low) / TICKS or max(abs(high) / TICKS, 1 / TICKS)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        step = max(step, 1) if whole else step
        start = math.floor(low / step) * step
        return cls(start, max(math.ceil(high / step) * step, start + step), step)

    def down(self, value: float) -> float:
        """Percent from the top."""
        return 100 * (self.high - value) / (self.high - self.low)

    def grid(self) -> str:
        values = [self.low + i * self.step for i in range(round((self.high - self.low) / self.step) + 1)]
        return "".join(
            f'<line x2="100%" y1="{self.down(value):.1f}%" y2="{self.down(value):.1f}%"/>'
            f'<text x="-8" y="{self.down(value):.1f}%" dy="4" text-anchor="end">{round(value, 12):g}</text>'
            for value in values
        )


def histogram(title: str, counts: Sequence[int], edges: Sequence[float], own: float | None, you: str) -> str:
    scale, room = Scale.spanning(0, max(counts), whole=True), 100 / len(counts)
    marks = [
        _bar(scale, i * room, room, count, "bar", f"{edges[i]:.4g}–{edges[i + 1]:.4g}: {count}")
        for i, count in enumerate(counts)
        if count
    ]
    marks += [
        _label(i * room, f"{edges[i]:.4g}") for i in range(0, len(edges), len(counts) // HISTOGRAM_LABELS)
    ]
    if own is not None:
        x = min(max(100 * (own - edges[0]) / (edges[-1] - edges[0]), 0), 100)
        marks.append(
            f'<g class="own"><line x1="{x:.1f}%" x2="{x:.1f}%" y2="100%"/>'
            f'<text x="{x:.1f}%" y="-6" text-anchor="middle">{escape(you)}</text></g>'
        )
    return _figure(title, scale, marks, [])


def grouped_bars(title: str, labels: Sequence[str], series: Mapping[str, Sequence[float | None]]) -> str:
    values = [value for row in series.values() for value in row if value is not None]
    if not (values and labels):
        return ""
    scale, room = Scale.spanning(min(0, *values), max(0, *values)), 100 / len(labels)
    width, margin = room * BAR_SHARE / len(series), room * (1 - BAR_SHARE) / 2
    marks = [
        _bar(
            scale,
            i * room + margin + n * width,
            width,
            value,
            f"series-{n % COLOURS}",
            f"{label}: {value:.4g}",
        )
        for n, row in enumerate(series.values())
        for i, (label, value) in enumerate(zip(labels, row, strict=False))
        if value is not None
    ]
    every = math.ceil(sum(len(label) + 2 for label in labels) / 48)
    marks += [_label((i + 0.5) * room, labels[i]) for i in range(0, len(labels), every)]
    return _figure(title, scale, marks, list(series))


def time_lines(
    title: str, series: Mapping[str, Sequence[Point]], until: datetime, *, counts: bool = False
) -> str:
    """Values that hold until they next change. With `counts` they are whole, and rise from zero."""
    values = [value for points in series.values() for _, value in points]
    scale = Scale.spanning(0 if counts else min(values), max(values), whole=counts)
    first = min(points[0][0] for points in series.values() if points)
    span = max(until - first, timedelta(minutes=10)) * 1.04
    start = until - span
    paths = []
    for n, points in enumerate(series.values()):
        steps = [(100 * ((moment - start) / span), scale.down(value)) for moment, value in points]
        if steps:
            line = "".join(f"H{x:.2f}V{y:.2f}" for x, y in steps)
            origin = f"M{steps[0][0]:.2f} {100 if counts else steps[0][1]:.2f}"
            paths.append(f'<path class="series-{n % COLOURS}" d="{origin}{line}H100"/>')
    pattern = "%m-%d %H:%M" if span < SHORT_SPAN else "%Y-%m-%d"
    marks = [
        f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{"".join(paths)}</svg>',
        _label(0, f"{timezone.localtime(start):{pattern}}", "start"),
        _label(100, f"{timezone.localtime(until):{pattern} %Z}", "end"),
    ]
    return _figure(title, scale, marks, list(series))


def _bar(scale: Scale, left: float, room: float, value: float, kind: str, hint: str) -> str:
    top, bottom = sorted((scale.down(value), scale.down(0)))
    return (
        f'<rect class="{kind}" x="{left + room * (1 - BAR_SHARE) / 2:.2f}%" width="{room * BAR_SHARE:.2f}%" '
        f'y="{top:.1f}%" height="{bottom - top:.1f}%" rx="2"><title>{escape(hint)}</title></rect>'
    )


def _label(x: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}%" y="100%" dy="20" text-anchor="{anchor}">{escape(text)}</text>'


def _figure(title: str, scale: Scale, marks: list[str], names: list[str]) -> SafeString:
    legend = "".join(
        f'<span class="series-{n % COLOURS}">{escape(name)}</span>' for n, name in enumerate(names)
    )
    picture = f'<svg role="img" aria-label="{escape(title)}">{scale.grid()}{"".join(marks)}</svg>'
    caption = f"<figcaption>{legend}</figcaption>" if legend else ""
    return SafeString(f'<figure class="chart">{picture}{caption}</figure>')
