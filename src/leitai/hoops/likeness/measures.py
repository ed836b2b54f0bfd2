"""The distributions that are compared, each with its dimension and its bins."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from leitai.hoops.likeness import habits
from leitai.hoops.likeness.track import Track

Counts = NDArray[np.float64]

# A value that lies on an edge must not change bins with the rounding of a file or a replay.
EDGE_SLACK = 1e-3


@dataclass(frozen=True)
class Measure:
    """A quantity has `edges` between its bins. A choice has `kinds` instead, which have no order."""

    name: str
    dimension: str
    title: str
    values: Callable[[Track], habits.Values]
    edges: tuple[float, ...] = ()
    kinds: tuple[str, ...] = ()
    # Neighbouring ticks resemble each other, so it takes this many values to make one independent sample.
    memory: int = 1

    @property
    def labels(self) -> tuple[str, ...]:
        between = (
            f"{low:g} to {high:g}" if low < 0 else f"{low:g}–{high:g}" for low, high in pairwise(self.edges)
        )
        return self.kinds or (f"≤{self.edges[0]:g}", *between, f">{self.edges[-1]:g}")

    def count(self, track: Track) -> Counts:
        values = self.values(track)
        bins = np.searchsorted(self.edges, values - EDGE_SLACK) if self.edges else values.astype(np.int64)
        return np.bincount(bins, minlength=len(self.kinds) or len(self.edges) + 1).astype(np.float64)


_SPEEDS = (0.5, 1.5, 2.5, 3.6, 4.5)
_GAPS = (0.75, 1.25, 2, 3, 4, 6)

MEASURES = (
    Measure("speed", "movement", "Speed, m/s", habits.speeds, _SPEEDS, memory=4),
    Measure(
        "straightness",
        "movement",
        "Straightness of a second's run",
        habits.straightness,
        (0.3, 0.5, 0.7, 0.85, 0.95),
        memory=7,
    ),
    Measure("turn", "turning", "Change of direction, degrees", habits.turns, (45, 90, 135)),
    Measure("direction_held", "turning", "Ticks in one direction", habits.directions_held, (1, 2, 4, 7, 12)),
    Measure(
        "idle", "idling", "Ticks without any action", habits.idle_ticks, kinds=("acts", "idles"), memory=6
    ),
    Measure("pause", "idling", "Ticks of standing still", habits.pauses, (1, 2, 4, 7, 12)),
    Measure("opponent_gap", "spacing", "Nearest opponent, m", habits.gaps_to_opponent, _GAPS, memory=8),
    Measure(
        "teammate_gap",
        "spacing",
        "Nearest teammate, m",
        habits.gaps_to_teammate,
        (1, 2, 3, 4, 5, 7),
        memory=10,
    ),
    Measure(
        "depth",
        "spacing",
        "From the basket in attack, m",
        habits.attacking_depths,
        (2, 4, 6, 7.5, 9),
        memory=14,
    ),
    Measure("marking", "reading", "From the nearest attacker, m", habits.marking_gaps, _GAPS, memory=8),
    Measure(
        "goal_side",
        "reading",
        "Nearer the basket than him, m",
        habits.goal_side_leads,
        (-2, -1, 0, 1, 2, 3),
        memory=8,
    ),
    Measure(
        "loose_ball", "reading", "From a loose ball, m", habits.gaps_to_free_ball, (1, 2, 4, 6, 8), memory=6
    ),
    Measure("touch", "holding", "Seconds with the ball", habits.touch_seconds, (0.45, 0.9, 1.5, 3, 6)),
    Measure(
        "dribble_speed", "holding", "Speed with the ball, m/s", habits.speeds_with_ball, _SPEEDS, memory=4
    ),
    Measure(
        "change",
        "action_mix",
        "Each tick's action",
        habits.action_changes,
        kinds=("repeats", "steers", "button"),
        memory=2,
    ),
    Measure(
        "button",
        "action_mix",
        "Buttons pressed",
        habits.buttons,
        kinds=("pass", "shoot", "drive", "defend", "other"),
    ),
    Measure(
        "shot_distance", "shot_selection", "Distance of shots, m", habits.shot_distances, (2, 4, 6.5, 8.5, 10)
    ),
    Measure("three", "shot_selection", "Twos and threes", habits.threes, kinds=("two", "three")),
    Measure("pass_length", "passing", "Length of passes, m", habits.pass_lengths, (2, 4, 6, 8, 10)),
    Measure("ending", "passing", "How a touch ends", habits.touch_endings, kinds=("pass", "shot", "lost")),
)

DIMENSIONS = {
    "movement": "Movement",
    "turning": "Turning",
    "idling": "Idling",
    "spacing": "Spacing",
    "reading": "Reading the game",
    "holding": "Holding the ball",
    "action_mix": "Action mix",
    "shot_selection": "Shot selection",
    "passing": "Passing",
}
