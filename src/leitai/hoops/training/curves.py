"""Training curves as one SVG picture: a small chart for each figure, against the samples seen."""

from collections.abc import Sequence
from pathlib import Path
from string import Template

from leitai.hoops.progress import Point

COLUMNS = 2
PANEL_WIDTH, PANEL_HEIGHT = 420, 250
PLOT_WIDTH, PLOT_HEIGHT = 330, 160  # as drawn in curves.svg.txt

_PAGE, _PANEL = map(
    Template, Path(__file__).with_name("curves.svg.txt").read_text("utf-8").split("<!-- panel -->")
)


def _panel(index: int, name: str, points: Sequence[Point]) -> str:
    pairs = [(point["samples"], point[name]) for point in points if name in point]
    samples = pairs[-1][0]
    low, high = min(0.0, *(value for _, value in pairs)), max(0.0, *(value for _, value in pairs))
    span = (high - low) or 1.0
    corners = [(PLOT_WIDTH * x / samples, PLOT_HEIGHT * (high - y) / span) for x, y in pairs]
    return _PANEL.substitute(
        x=index % COLUMNS * PANEL_WIDTH,
        y=index // COLUMNS * PANEL_HEIGHT,
        name=name.capitalize(),
        last=f"{pairs[-1][1]:.3g}",
        low=f"{low:.3g}",
        high=f"{high:.3g}",
        samples=f"{samples:,.0f}",
        line=" ".join(f"{x:.1f},{y:.1f}" for x, y in corners),
        end_x=f"{corners[-1][0]:.1f}",
        end_y=f"{corners[-1][1]:.1f}",
    )


def draw_curves(points: Sequence[Point]) -> str:
    names = [name for name in points[-1] if name != "samples"]
    return _PAGE.substitute(
        width=COLUMNS * PANEL_WIDTH,
        height=-(-len(names) // COLUMNS) * PANEL_HEIGHT,
        panels="".join(_panel(index, name, points) for index, name in enumerate(names)),
    )
