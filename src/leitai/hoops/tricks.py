"""Bots with one idea, to show that no single trick wins. Away from the ball they play as `scripted` does."""

import numpy as np

from leitai.hoops.kit.plan import Plan, Wish
from leitai.hoops.kit.scene import Scene, beyond_arc, direction
from leitai.hoops.kit.scripted import Planner


def always_shoot(scene: Scene) -> Plan:
    """Take the first shot that is legal."""
    always = np.ones(len(scene.each), np.bool_)
    return Plan(0.0 * scene.me, {Wish.JUMP_SHOT: always, Wish.FINISH: always})


def always_shoot_threes(scene: Scene) -> Plan:
    """Walk up to the arc and shoot. Zion, who cannot, passes."""
    at_the_line = beyond_arc(scene.me) & (np.abs(scene.me) < 7.9)
    return Plan(7.5 * direction(scene.me), {Wish.JUMP_SHOT: at_the_line, Wish.PASS_TO_ALLY_1: at_the_line})


def always_drive(scene: Scene) -> Plan:
    """Go to the rim with every drive that is ready, and finish."""
    always, left = np.ones(len(scene.each), np.bool_), scene.sometimes(0.5)
    wishes = {
        Wish.FINISH: np.abs(scene.me) < 3.1,
        Wish.DRIVE_LEFT: left,
        Wish.DRIVE_RIGHT: ~left,
        Wish.SPRINT: always,
    }
    return Plan(0.0 * scene.me, wishes)


TRICKS: dict[str, Planner] = {
    "always shoot": always_shoot,
    "always shoot threes": always_shoot_threes,
    "always drive": always_drive,
}
