"""One tick of a game as a spectator sees it: enough to draw a replay, whatever the rules become."""

from dataclasses import dataclass
from enum import IntEnum, auto


class EventKind(IntEnum):
    """`Event.kind` is one of these names in lower case."""

    SHOOT = auto()
    SCORE = auto()
    BLOCK = auto()
    STEAL = auto()
    REBOUND = auto()
    PICKUP = auto()
    SCREEN = auto()
    CLEARED = auto()
    LONG_PASS = auto()
    PASS_FAIL = auto()
    TIMEOUT = auto()
    RESTART = auto()
    # The original interface does not report these, so they make nobody look up.
    SKILL = auto()
    PASS = auto()
    SHAKE = auto()


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    player: int
    target: int  # the receiver, the victim, or who assisted a shot; -1 for none
    success: bool
    points: int
    chance: float
    contest: float  # 0 for an open shot, about 1 for a smothered one
    skill: int  # the action that caused it, or 0


@dataclass(frozen=True, slots=True)
class Pose:
    x: float
    y: float
    z: float
    facing: float  # radians from +x towards +z
    doing: int  # a SkillState
    skill: int  # the action in progress, or 0
    stunned: bool
    power: float


@dataclass(frozen=True, slots=True)
class Frame:
    clock: float
    shot_clock: float
    score: tuple[int, int]
    ball: tuple[float, float, float]
    ball_status: int  # a BallStatus
    holder: int  # -1 for nobody
    possession: int  # 0 for home, 1 for away, -1 while the ball is up for grabs
    must_clear: bool
    players: tuple[Pose, ...]
    events: tuple[Event, ...]
