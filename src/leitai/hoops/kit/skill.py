"""What a skill is made of. The files in `players/` fill these fields, and the rules read nothing else."""

from dataclasses import dataclass
from enum import IntEnum, auto

from .fields import SkillState


class Kind(IntEnum):
    """Which rule gives the skill its effect."""

    NONE = 0
    SHOT = auto()
    DRIVE = auto()
    PASS = auto()
    STEAL = auto()
    BLOCK = auto()
    REBOUND = auto()
    BOX_OUT = auto()
    SCREEN = auto()
    DEFEND = auto()
    SPRINT = auto()
    CALL = auto()
    DASH = auto()
    BOOST = auto()


class Heading(IntEnum):
    """Where the skill carries the player."""

    STEERED = 0  # where his controls point; he may also break off for another skill
    BASKET = auto()  # `turn` degrees left of the line to the basket
    ONWARD = auto()  # `turn` degrees left of the way he faces
    RIM = auto()  # to the rim, arriving as he lets go of the ball
    BALL = auto()
    LANDING = auto()  # to where the rebound comes down
    GUARD = auto()  # to the spot between his man and the basket


class Target(IntEnum):
    """Who gets the ball from a pass or a tip."""

    NOBODY = 0
    ALLY_0 = auto()
    ALLY_1 = auto()
    MOST_OPEN = auto()
    NEAREST_RIM = auto()


class Buff(IntEnum):
    """The values are the `buff_key` that players observe. A buff's value is a percentage."""

    NONE = 0
    AIM = 1
    SPEED = 11
    DEFENCE = 21


class Need(IntEnum):
    """One bit for each thing that must be true before a skill can start."""

    READY = 1 << 0  # not tied up in a skill
    FLOWING = 1 << 1  # ready, or far enough into a drive to shoot or pass out of it
    BALL = 1 << 2
    LIVE_DRIBBLE = 1 << 3
    CLEARED = 1 << 4
    MOVING = 1 << 5
    CATCH = 1 << 6  # has only just caught the ball
    OFF_BALL = 1 << 7  # a teammate has the ball
    DEFENCE = 1 << 8
    STEALABLE = 1 << 9
    BLOCKABLE = 1 << 10
    SHOT_UP = 1 << 11
    REBOUNDABLE = 1 << 12
    JUMP_BALL = 1 << 13
    LOOSE_BALL = 1 << 14
    # A skill with one of these needs follows on from another, and may cut it short.
    DRIVING = 1 << 15
    POSTING = 1 << 16
    DASHING = 1 << 17
    WINDING_UP = 1 << 18


FOLLOW_ON = Need.DRIVING | Need.POSTING | Need.DASHING | Need.WINDING_UP


@dataclass(frozen=True)
class Skill:
    """Times are in ticks, lengths in metres and speeds in metres a second."""

    name: str = ""
    kind: Kind = Kind.NONE
    state: SkillState = SkillState.NONE
    needs: int = 0
    near: float = 0.0  # the player must stand between `near` and `far` from the basket
    far: float = 99.0
    cost: float = 0.0  # power; an ultimate is a skill with a cost
    cooldown: int = 0
    timer: str = ""  # skills that name the same timer cool down together
    ticks: int = 0  # 0 for an instant skill, which leaves the player's hands and feet free
    release: int = 0  # when the ball is shot, the swipe lands or the defender bites
    heading: Heading = Heading.STEERED
    turn: float = 0.0
    speed: float = 99.0
    jump: float = 0.0
    weight: float = 1.0  # multiplies the player's own in a collision
    reach: float = 0.0
    odds: float = 1.0  # multiplies the rule's chance of success
    exposure: float = 1.0  # multiplies what the opponents can do about it
    target: Target = Target.NOBODY
    buff: Buff = Buff.NONE  # for the player, or for the receiver of a pass
    buff_value: float = 0.0
    buff_ticks: int = 0
