"""The scripted offence: take the best shot on the floor, and keep moving until there is a good one."""

import numpy as np

from .plan import Plan, Wish
from .roster import CHARACTERS
from .scene import (
    ALLIES,
    ENEMIES,
    ME,
    TEAM,
    Array,
    Scene,
    beyond_arc,
    by_character,
    direction,
    on_court,
    ramp,
)
from .skill import Heading, Kind

FINISH_RANGE = 3.1  # m from the basket
PERIMETER, POST, RIM = 7.7, 3.4, 1.4  # m from the basket
WING_ANGLE, CORNER_ANGLE = 0.8, 1.45  # radians between teammates, and from the top of the arc to a corner
LONG_PASS = 9.5  # m
PLAN_SECONDS = 2.4

# Points that a shot must be worth, by the seconds left on the clock.
PATIENCE = ((1.2, 3.0, 8.0, 14.0, 20.0), (0.0, 0.8, 1.1, 1.22, 1.3))

_THREE = by_character([each.three_accuracy for each in CHARACTERS])
_RIM = by_character([each.rim_accuracy for each in CHARACTERS])
_HABIT = by_character([each.three_habit for each in CHARACTERS])
_MID_RANGE = 0.44
_SHOOTS_JUMPERS = by_character(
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
    ahead = (direction(to_defenders) * direction(-spots).conj()[:, :, None]).real
    threat = ramp(np.abs(to_defenders), 3.3, 1.3) * ramp(ahead, -0.7, 0.8) * ~scene.stunned[:, None, ENEMIES]
    freedom = 1.3 - 0.75 * threat.max(axis=2)
    three = 3.0 * _THREE[ids] * ramp(distance, 12.0, 7.7) * (0.85 + 0.35 * _HABIT[ids])
    jumper = np.where(beyond_arc(spots), three, 2.0 * _MID_RANGE) * freedom * _SHOOTS_JUMPERS[ids]
    finish = 2.0 * _RIM[ids] * (freedom + 0.15 - 0.07 * distance) * (distance < FINISH_RANGE)
    return jumper, finish


def lane_risk(scene: Scene) -> Array:
    """How nearly a defender stands in the way of a pass to each ally, from 0 to 1, as [n, 2]."""
    lanes = (scene.spots[:, ALLIES] - scene.me[:, None])[:, :, None]
    defenders = (scene.spots[:, ENEMIES] - scene.me[:, None])[:, None, :] * direction(lanes).conj()
    between = ramp(defenders.real, 0.0, 3.0) * (defenders.real < np.abs(lanes))
    risk: Array = (between * ramp(np.abs(defenders.imag), 1.2, 0.2)).max(axis=2)
    return np.where(np.abs(lanes[:, :, 0]) > LONG_PASS, 1.0, risk)


def with_ball(scene: Scene) -> Plan:
    jumpers, finishes = shot_values(scene)
    jumper, finish = jumpers[:, ME], finishes[:, ME]
    clock = np.minimum(scene.game("attack_remain_time"), scene.game("match_remain_time"))
    enough = np.interp(clock, *PATIENCE)
    held = scene.players("own_ball_duration")[:, ME]
    distance = np.abs(scene.me)

    risk = lane_risk(scene)
    offers = np.maximum(jumpers, finishes)[:, ALLIES] * (1.0 - 0.45 * risk)
    best, offer = offers.argmax(axis=1), offers.max(axis=1)
    own = np.maximum(jumper, finish)
    moving_it = (held > 1.5) & (risk[scene.each, best] < 0.3) & scene.sometimes(0.12) & (distance > POST)
    stuck = scene.players("is_cannot_dribble")[:, ME] > 0
    passing = (((offer > own + 0.15) & (offer > enough) & (held > 0.2)) | moving_it | stuck) & (clock > 2.0)
    shooting = (own >= enough) & ~passing
    receiver_inside = np.abs(scene.spots[scene.each, 1 + best]) < FINISH_RANGE
    flourish = passing & scene.sometimes(0.5)

    # The nearest defender, in axes that point at the basket (real) and to the left (imaginary).
    forward = direction(-scene.me)
    defenders = (scene.spots[:, ENEMIES] - scene.me[:, None]) * forward.conj()[:, None]
    nearest = defenders[scene.each, np.abs(defenders).argmin(axis=1)]
    walled = (nearest.real > 0.0) & (np.abs(nearest) < 1.8)
    whim = scene.whim(PLAN_SECONDS)
    go_left = nearest.imag + 0.5 * (whim - 0.5) + 0.04 * scene.me.real < 0.0
    attack = scene.sometimes(0.25) & (held > 0.25) & (np.abs(nearest) < 2.2) & (distance < 9.0)
    way = forward * np.where(walled, np.where(go_left, 0.5 + 1j, 0.5 - 1j), 1.0)
    # A shooter would as soon work along the arc as go inside it.
    probing = (whim < _HABIT[scene.ids[:, ME]]) & (distance > 6.0) & (clock > 5.0)
    along_arc = PERIMETER * direction(scene.me + forward * np.where(go_left, 1.5j, -1.5j))
    goal = np.where(probing, along_arc, scene.me + 2.0 * way)
    clearing = scene.game("ball_clear") > 0
    attack &= ~probing
    wishes = {
        Wish.FINISH: shooting & ((finish >= jumper) | (distance < 2.0)),
        Wish.JUMP_SHOT: shooting & (jumper >= finish),
        Wish.PASS_TO_ALLY_0: passing & (best == 0) & ~(flourish & (held > 0.5) & (held < 2.0)),
        Wish.PASS_TO_ALLY_1: passing & (best == 1) & ~(flourish & (held > 0.5) & (held < 2.0)),
        Wish.PASS_INSIDE: flourish & receiver_inside,
        Wish.PASS_TO_OPEN_MAN: flourish & ~receiver_inside,
        Wish.DRIVE_LEFT: attack & go_left,
        Wish.DRIVE_RIGHT: attack & ~go_left,
        Wish.BULL_IN: attack & (distance < 6.0) & scene.sometimes(0.4),
        Wish.STEP_BACK: probing & walled & (distance < PERIMETER) & scene.sometimes(0.15),
        Wish.SPRINT: clearing | (~walled & ~probing),
    }
    return Plan(np.where(clearing, scene.me, on_court(goal)), wishes)


def without_ball(scene: Scene) -> Plan:
    """Fan out on either side of the ball, and by turns spot up, cut to the rim, post up or set a screen."""
    angles = np.arctan2(scene.spots[:, TEAM].real, -scene.spots[:, TEAM].imag)
    ranks = angles.argsort(axis=1).argsort(axis=1)
    ball_angle = angles[scene.each, scene.handler]
    angle = ball_angle + WING_ANGLE * (ranks[:, ME] - ranks[scene.each, scene.handler])
    whim, habit = scene.whim(PLAN_SECONDS), _HABIT[scene.ids[:, ME]]
    angle = np.minimum(np.maximum(angle + 0.5 * (whim * 7.0 % 1.0 - 0.5), -CORNER_ANGLE), CORNER_ANGLE)
    handler = scene.spots[scene.each, scene.handler]

    spotting_up = (whim < 1.3 * habit) | (scene.game("ball_clear") > 0) & (habit > 0.2)
    screening = (whim > 0.6) & (habit < 0.2) & (np.abs(handler) > 5.5) & (scene.game("ball_clear") == 0)
    cutting = ~spotting_up & ~screening & (whim * 13.0 % 1.0 < 0.6) & (np.abs(handler) > POST)
    radius = np.where(spotting_up, PERIMETER, np.where(cutting, RIM, POST + 3.0 * habit))
    spot = radius * (np.sin(angle) - 1j * np.cos(angle))
    pick = handler + direction(-handler) * (1.1 + 1j * np.where(scene.me.real < handler.real, 1.0, -1.0))
    goal = on_court(np.where(screening, pick, spot))

    to_go = goal - scene.me
    room = np.abs(scene.spots[:, ENEMIES] - scene.me[:, None]).min(axis=1)
    on_course = (direction(scene.velocities[:, ME]) * direction(to_go).conj()).real > 0.85
    wishes = {
        Wish.SCREEN: screening & (np.abs(to_go) < 0.7),
        Wish.DASH: on_course & (np.abs(to_go) > 3.0) & (room < 2.0) & scene.sometimes(0.2),
        Wish.CALL: (room > 2.4) & (np.abs(to_go) < 1.5) & scene.sometimes(0.2),
        Wish.SPRINT: (np.abs(to_go) > 4.0) & scene.sometimes(0.2),
        Wish.BOOST: scene.sometimes(0.02),
    }
    return Plan(goal, wishes)
