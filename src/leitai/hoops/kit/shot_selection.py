"""How the scripted agent judges shots and passes. The figures are its own estimates, not the rules'."""

import numpy as np

from .roster import CHARACTERS
from .scene import ALLIES, ENEMIES, TEAM, Array, Scene, beyond_arc, by_character, direction, ramp
from .skill import Heading, Kind

FINISH_RANGE = 3.0  # m from the basket
LONG_PASS = 9.5  # m
NO_THREAT, FULL_THREAT = 3.25, 1.3  # m to a defender, who will be nearer by the time the shot goes
OPEN, THREAT_COST, CROWD_COST = 1.3, 0.75, 0.27  # shares of a shot's usual worth
MID_RANGE_POINTS = 0.88

THREE_HABIT = by_character([each.three_habit for each in CHARACTERS])
# A player overrates the shot that he likes, which keeps his shot chart near his real one.
_THREE_POINTS = by_character(
    [3.0 * each.three_accuracy * (0.84 + 0.17 * each.three_habit) for each in CHARACTERS]
)
_RIM_POINTS = by_character([2.0 * each.rim_accuracy for each in CHARACTERS])
_STRENGTH = by_character([each.post_offence / 500.0 for each in CHARACTERS])
_HAS_JUMP_SHOT = by_character(
    [
        any(s.kind == Kind.SHOT and s.heading != Heading.RIM for s in each.skills.values())
        for each in CHARACTERS
    ]
)


def shot_values(scene: Scene) -> tuple[Array, Array]:
    """Roughly the points that a jump shot and a finish would bring each of the team, as [n, 3]."""
    spots, ids = scene.spots[:, TEAM], scene.ids[:, TEAM]
    distance = np.abs(spots)
    to_defenders = scene.spots[:, None, ENEMIES] - spots[:, :, None]
    in_front = (direction(to_defenders) * direction(-spots).conj()[:, :, None]).real
    threats = ramp(np.abs(to_defenders), NO_THREAT, FULL_THREAT) * ramp(in_front, -0.75, 0.8)
    threats *= ~scene.stunned[:, None, ENEMIES]
    worst = threats.max(axis=2)
    freedom = OPEN - THREAT_COST * worst
    three = _THREE_POINTS[ids] * ramp(distance, 12.0, 7.7)
    jumper = np.where(beyond_arc(spots), three, MID_RANGE_POINTS) * freedom * _HAS_JUMP_SHOT[ids]
    finish = _RIM_POINTS[ids] * (freedom + _STRENGTH[ids] - CROWD_COST * (threats.sum(axis=2) - worst))
    return jumper, finish * (distance < FINISH_RANGE)


def lane_risk(scene: Scene) -> Array:
    """How nearly a defender stands in the way of a pass to each ally, from 0 to 1, as [n, 2]."""
    lanes = (scene.spots[:, ALLIES] - scene.me[:, None])[:, :, None]
    # In axes that run along the lane (real) and across it (imaginary).
    defenders = (scene.spots[:, ENEMIES] - scene.me[:, None])[:, None, :] * direction(lanes).conj()
    between = ramp(defenders.real, -2.0, 3.0) * (defenders.real > 0.0) * (defenders.real < np.abs(lanes))
    risk = (between * ramp(np.abs(defenders.imag), 1.2, 0.2)).max(axis=2)
    return np.where(np.abs(lanes[:, :, 0]) > LONG_PASS, 1.0, risk)
