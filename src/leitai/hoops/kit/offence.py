"""The scripted offence: take the best shot on the floor, and keep moving until there is a good one."""

import numpy as np

from .plan import Plan, Wish
from .scene import ALLIES, ENEMIES, ME, Array, Scene, direction, on_court, ramp
from .shot_selection import FINISH_RANGE, THREE_HABIT, lane_risk, shot_values

PERIMETER, POST, RIM = 7.7, 3.4, 1.4  # m from the basket
WING_ANGLE = 1.05  # radians round the basket between teammates
PLAN_SECONDS = 2.4
BIG_MAN_HABIT = 0.2  # a player who takes fewer threes than this sets the screens

# Points that a shot must be worth, by the seconds left on the clock.
PATIENCE = ((1.2, 3.0, 8.0, 14.0, 20.0), (0.0, 0.75, 1.03, 1.15, 1.22))
WORTH_A_PASS = 0.13  # points better than his own shot
RISK_DISCOUNT = 0.6  # of a teammate's shot, when a defender is right in the lane


def with_ball(scene: Scene) -> Plan:
    clock = np.minimum(scene.game("attack_remain_time"), scene.game("match_remain_time"))
    dribble = _dribble(scene, clock)
    return Plan(dribble.goal, dribble.wishes | _shoot_or_pass(scene, clock))


def _shoot_or_pass(scene: Scene, clock: Array) -> dict[Wish, Array]:
    jumpers, finishes = shot_values(scene)
    values, risk = np.maximum(jumpers, finishes), lane_risk(scene)
    enough = np.interp(clock, *PATIENCE)
    held = scene.players("own_ball_duration")[:, ME]

    offers = values[:, ALLIES] * (1.0 - RISK_DISCOUNT * risk)
    best, offer = offers.argmax(axis=1), offers.max(axis=1)
    better_shot = (offer > values[:, ME] + WORTH_A_PASS) & (offer > 0.95 * enough) & (held > 0.2)
    swinging_it = (
        (held > 1.5) & (risk[scene.each, best] < 0.3) & (np.abs(scene.me) > POST) & scene.sometimes(0.1)
    )
    stuck = scene.players("is_cannot_dribble")[:, ME] > 0
    passing = (better_shot | swinging_it | stuck) & (clock > 2.0)
    shooting = (values[:, ME] >= enough) & ~passing
    # A signature pass picks its own receiver, so it is for when the choice is plain.
    flourish = passing & better_shot & scene.sometimes(0.4)
    inside = np.abs(scene.spots[scene.each, 1 + best]) < FINISH_RANGE
    return {
        Wish.FINISH: shooting & (finishes[:, ME] >= jumpers[:, ME]),
        Wish.JUMP_SHOT: shooting & (jumpers[:, ME] >= finishes[:, ME]),
        Wish.PASS_TO_ALLY_0: passing & (best == 0),
        Wish.PASS_TO_ALLY_1: passing & (best == 1),
        Wish.PASS_INSIDE: flourish & inside,
        Wish.PASS_TO_OPEN_MAN: flourish & ~inside,
    }


def _dribble(scene: Scene, clock: Array) -> Plan:
    """Go round the nearest defender to the rim, or, as a shooter would as soon do, work along the arc."""
    forward, distance, whim = direction(-scene.me), np.abs(scene.me), scene.whim(PLAN_SECONDS)
    # In axes that point at the basket (real) and to the left (imaginary).
    defenders = (scene.spots[:, ENEMIES] - scene.me[:, None]) * forward.conj()[:, None]
    nearest = defenders[scene.each, np.abs(defenders).argmin(axis=1)]
    walled = (nearest.real > 0.0) & (np.abs(nearest) < 1.8)
    go_left = nearest.imag + 0.5 * (whim - 0.5) + 0.04 * scene.me.real < 0.0
    sideways = forward * np.where(go_left, 1j, -1j)
    probing = (whim < 0.6 * THREE_HABIT[scene.ids[:, ME]]) & (distance > 6.0) & (clock > 5.0)
    inwards = scene.me + 2.0 * np.where(walled, 0.45 * forward + sideways, forward)
    goal = on_court(np.where(probing, PERIMETER * direction(scene.me + 1.5 * sideways), inwards))
    attacking = ~probing & (np.abs(nearest) < 2.2) & (distance < 9.0) & scene.sometimes(0.15)
    clearing = scene.game("ball_clear") > 0
    wishes = {
        Wish.DRIVE_LEFT: attacking & go_left,
        Wish.DRIVE_RIGHT: attacking & ~go_left,
        Wish.BULL_IN: attacking & (distance < 6.0) & scene.sometimes(0.4),
        Wish.STEP_BACK: probing & walled & (distance < PERIMETER) & scene.sometimes(0.15),
        Wish.SPRINT: clearing | (~walled & ~probing),
    }
    return Plan(np.where(clearing, scene.me - 2.0 * forward, goal), wishes)


def _open_angle(scene: Scene, handler: Array) -> Array:
    """Radians round the basket from the top of the arc, to a part of the floor that teammates leave free."""
    partner = scene.spots[scene.each, np.where(scene.handler == 1, 2, 1)]
    side = np.where(scene.me.real < partner.real, -1.0, 1.0)
    ball = np.arctan2(handler.real, -handler.imag) * ramp(np.abs(handler), 1.0, 5.0)
    # With the ball on a wing, the player on that side takes the top and the other the far wing.
    far_wing = side * (WING_ANGLE + 0.3 * np.abs(ball))
    angle: Array = np.where(side * ball > 0.45, ball - side * WING_ANGLE, far_wing)
    return angle


def without_ball(scene: Scene) -> Plan:
    """Fan out on either side of the ball, and by turns spot up, cut to the rim, post up or set a screen."""
    handler = scene.spots[scene.each, scene.handler]
    whim, habit = scene.whim(PLAN_SECONDS), THREE_HABIT[scene.ids[:, ME]]
    clearing, big_man = scene.game("ball_clear") > 0, habit < BIG_MAN_HABIT
    spotting_up = (whim < 1.5 * habit) | (clearing & ~big_man)
    screening = big_man & (whim > 0.7) & (np.abs(handler) > 5.5) & ~clearing
    # The whim's later digits serve as further, independent whims.
    cutting = (whim * 13.0 % 1.0 < 0.6) & (np.abs(handler) > POST)
    angle = _open_angle(scene, handler) + 0.5 * (whim * 7.0 % 1.0 - 0.5)
    radius = np.where(spotting_up, PERIMETER, np.where(cutting, RIM, POST + 6.0 * habit))
    pick = handler + direction(-handler) * (1.1 + 1j * np.where(scene.me.real < handler.real, 1.0, -1.0))
    goal = on_court(np.where(screening, pick, radius * (np.sin(angle) - 1j * np.cos(angle))))

    to_go = np.abs(goal - scene.me)
    room = np.abs(scene.spots[:, ENEMIES] - scene.me[:, None]).min(axis=1)
    on_course = (direction(scene.velocities[:, ME]) * direction(goal - scene.me).conj()).real > 0.85
    wishes = {
        Wish.SCREEN: screening & (to_go < 1.3),
        Wish.DASH: on_course & (to_go > 3.0) & (room < 2.0) & scene.sometimes(0.2),
        Wish.CALL: (room > 2.4) & (to_go < 1.5) & scene.sometimes(0.2),
        Wish.SPRINT: (to_go > 4.0) & scene.sometimes(0.2),
        Wish.BOOST: scene.sometimes(0.02),
    }
    return Plan(goal, wishes)
