"""Everything that one game remembers. The classes are never instantiated: each describes a NumPy record."""

from typing import Annotated

import numpy as np

from leitai.hoops.kit.court import ACTIONS, PLAYERS
from leitai.hoops.rules.compiler import layout

NOBODY = -1
MAX_EVENTS = 24  # six skills, three blocks and a handful of the rest is the most that a tick can bring


class Player:
    key: int  # 0-2 at home, 3-5 away
    team: int
    character: int  # index into the roster
    x: float
    y: float
    z: float
    vx: float
    vz: float
    facing_x: float
    facing_z: float
    action: int  # what his controls hold
    move: int  # the last direction that they pointed in, which he keeps through a skill
    deciding: bool  # whether the next tick listens to his controls
    situation: int  # the `Need` bits that are true of him
    skill: int  # the action in progress, or 0
    skill_age: int
    course_x: float  # the direction that the skill set out in
    course_z: float
    follow_on: int  # the `Need` bit that his last skill leaves true until `follow_on_until`
    follow_on_until: int
    stunned_until: int
    stun_state: int
    boxed_until: int
    sprint_until: int
    buff: int
    buff_value: float
    buff_until: int
    power: float
    ready_at: Annotated[list[int], ACTIONS]  # the tick at which each timer runs out


class Ball:
    status: int
    x: float
    y: float
    z: float
    vx: float
    vy: float
    vz: float
    since: int  # the tick at which the status began
    holder: int
    picked_up: bool  # the holder took it off the floor
    dribbled: bool
    dead_since: int  # the tick at which the holder picked up his dribble, or NOBODY
    sender: int  # who passed or shot it, or NOBODY after a loose ball
    receiver: int
    pass_speed: float
    pass_exposure: float
    pass_length: float
    tried: int  # one bit for each defender who has had his chance at this pass
    flight_ticks: int  # of a shot
    points: int  # what the shot in the air will score: 0 for a miss
    reboundable: bool
    landing_x: float
    landing_z: float


class Event:
    kind: int
    player: int
    target: int
    success: bool
    points: int
    chance: float
    contest: float
    skill: int


class Game:
    dice: np.uint64
    fixed_lineup: int  # or NOBODY to draw one for each game
    length: int  # ticks
    asynchronous: bool
    lineup: int
    tick: int
    score: Annotated[list[int], 2]
    shot_clock: float
    possession: int  # the team that last held the ball, or NOBODY at the jump ball
    must_clear: bool
    gain: int  # the home team's points this tick, less the away team's
    expected_gain: float  # the same, counting a shot as its points times its chance when it is taken
    all_decide: bool
    ball: Ball
    players: Annotated[list[Player], PLAYERS]
    event_count: int
    events: Annotated[list[Event], MAX_EVENTS]


GAME = layout(Game)
