"""A plan is a spot to head for and a few wishes; this turns it into the best legal action."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from .agent import Actions, Masks
from .court import ACTIONS, IDLE, MOVE_DEGREES
from .roster import CHARACTERS
from .scene import ME, Array, Scene, by_character
from .skill import Heading, Kind, Skill, Target


class Wish(IntEnum):
    """Of the wishes that a legal skill can grant, the last in this list wins."""

    NONE = 0
    SPRINT = auto()
    BOOST = auto()
    CALL = auto()
    DASH = auto()
    DEFEND = auto()
    SCREEN = auto()
    BOX_OUT = auto()
    STEP_BACK = auto()
    DRIVE_LEFT = auto()
    DRIVE_RIGHT = auto()
    BULL_IN = auto()
    PASS_TO_ALLY_0 = auto()
    PASS_TO_ALLY_1 = auto()
    PASS_TO_OPEN_MAN = auto()
    PASS_INSIDE = auto()
    JUMP_SHOT = auto()
    FINISH = auto()
    STEAL = auto()
    BLOCK = auto()
    DIVE = auto()
    REBOUND = auto()


@dataclass(frozen=True)
class Plan:
    goal: Array
    wishes: dict[Wish, Array]


CLOSE_ENOUGH = 0.33  # m from the goal
STRAIGHT, BACKWARDS = 15, 150  # degrees

_PASSES = {
    Target.ALLY_0: Wish.PASS_TO_ALLY_0,
    Target.ALLY_1: Wish.PASS_TO_ALLY_1,
    Target.MOST_OPEN: Wish.PASS_TO_OPEN_MAN,
    Target.NEAREST_RIM: Wish.PASS_INSIDE,
}


def _wish_granted_by(skill: Skill) -> Wish:
    if skill.kind == Kind.SHOT:
        return Wish.FINISH if skill.heading == Heading.RIM else Wish.JUMP_SHOT
    if skill.kind == Kind.PASS:
        return _PASSES[skill.target]
    if skill.kind == Kind.REBOUND and skill.heading == Heading.BALL:
        return Wish.DIVE
    if skill.kind != Kind.DRIVE:
        return Wish[skill.kind.name]
    if abs(skill.turn) < STRAIGHT:
        return Wish.BULL_IN
    if abs(skill.turn) > BACKWARDS:
        return Wish.STEP_BACK
    return Wish.DRIVE_LEFT if skill.turn > 0 else Wish.DRIVE_RIGHT


def _merit(skill: Skill) -> float:
    """Below 0.8, so that it ranks the skills of one wish without overturning the order of wishes."""
    return min(0.6 * skill.odds * (1.3 - 0.4 * skill.exposure) - 0.05 * min(skill.release, 5), 0.79)


_SKILLS = [[each.skills.get(action, Skill()) for action in range(ACTIONS)] for each in CHARACTERS]
WISH_OF = by_character([[_wish_granted_by(skill) for skill in skills] for skills in _SKILLS])
_RANK = WISH_OF + by_character([[_merit(skill) for skill in skills] for skills in _SKILLS])
_MOVE_BY_OCTANT = np.array(sorted(MOVE_DEGREES, key=MOVE_DEGREES.__getitem__))
_VARIETY = 0.12


def move_along(way: Array) -> Actions:
    moves: Actions = _MOVE_BY_OCTANT[np.rint(np.angle(way) * (4.0 / np.pi)).astype(np.intp) % 8]
    return moves


def carry_out(plan: Plan, scene: Scene, masks: Masks, random: np.random.Generator) -> Actions:
    wished = np.zeros((len(masks), len(Wish)), np.bool_)
    for wish, when in plan.wishes.items():
        wished[:, wish] = when
    ids = scene.ids[:, ME]
    wanted = wished[scene.each[:, None], WISH_OF[ids]] & masks
    skill = ((_RANK[ids] + _VARIETY * random.random(masks.shape, np.float32)) * wanted).argmax(axis=1)
    way = plan.goal - scene.me
    move = move_along(way)
    move = np.where((np.abs(way) > CLOSE_ENOUGH) & masks[scene.each, move], move, IDLE)
    return np.where(skill > 0, skill, move)
