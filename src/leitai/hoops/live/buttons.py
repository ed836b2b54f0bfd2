"""Turns a few buttons into the 52 actions. What a button does depends on what is legal at the moment."""

import math
from collections.abc import Sequence

from leitai.hoops.frames import Pose
from leitai.hoops.kit import court
from leitai.hoops.kit.roster import Character, Kind, Skill
from leitai.hoops.kit.skill import Target

# Each button tries its kinds of skill in this order.
KINDS_OF_BUTTON = {
    "shoot": (Kind.SHOT, Kind.BLOCK, Kind.REBOUND),
    "drive": (Kind.DRIVE, Kind.STEAL, Kind.BOX_OUT),
    "defend": (Kind.DEFEND, Kind.DASH),
    "sprint": (Kind.SPRINT,),
    "first": (Kind.CALL,),
    "second": (Kind.SCREEN,),
}
# With the ball, these come before all else.
ACTION_OF_BUTTON = {"first": court.PASS_TO_ALLY_0, "second": court.PASS_TO_ALLY_1, "cancel": court.CANCEL}


def action_for(
    buttons: Sequence[str | int], move: int, player: Character, pose: Pose, mask: Sequence[bool]
) -> int:
    """The first button that can do something now, or else the move. A number is that very action."""
    legal = {action: skill for action, skill in player.skills.items() if mask[action]}
    for button in buttons:
        direct = button if isinstance(button, int) else ACTION_OF_BUTTON.get(button)
        if direct is not None and mask[direct]:
            return direct
        if choices := _choices(str(button), legal):
            return max(choices, key=lambda action: _fitness(legal[action], move, pose))
    return move


def _choices(button: str, legal: dict[int, Skill]) -> list[int]:
    if button == "ultimate":
        return [action for action, skill in legal.items() if skill.cost]
    for kind in KINDS_OF_BUTTON.get(button, ()):
        if actions := [action for action, skill in legal.items() if skill.kind is kind and not skill.cost]:
            return actions
    return []


def _fitness(skill: Skill, move: int, pose: Pose) -> tuple[float, ...]:
    """Prefer the drive that goes the way the player is steering, and the shot that suits the distance."""
    steering = 0.0
    if skill.kind is Kind.DRIVE and move in court.MOVE_DEGREES:
        to_basket = math.atan2(court.BASKET_Z - pose.z, court.BASKET_X - pose.x)
        steering = math.cos(to_basket + math.radians(skill.turn - court.MOVE_DEGREES[move]))
    return steering, skill.target is Target.NOBODY, -skill.far, skill.odds
