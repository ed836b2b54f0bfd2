"""The scripted defence: man to man, with help at the rim; and the chase for a ball that nobody holds."""

import numpy as np

from .fields import BallStatus
from .offence import FINISH_RANGE
from .plan import Plan, Wish
from .roster import CHARACTERS
from .scene import ENEMIES, MARKED, ME, TEAM, Scene, by_character, direction, on_court, ramp

ANTICIPATION = 0.25  # s of a man's running that his marker allows for
TIGHT, SAGGING = 1.05, 2.2  # m off a shooter, and off a man who is no threat from outside
_HABIT = by_character([each.three_habit for each in CHARACTERS])
JUMP_AT_HEIGHT = 3.55  # m; a rebounder leaves the floor when the ball is above this


def guard(scene: Scene) -> Plan:
    ahead = scene.spots + ANTICIPATION * scene.velocities
    man, handler = ahead[:, MARKED], ahead[scene.each, scene.handler]
    on_ball = scene.handler == MARKED
    gap = SAGGING + (TIGHT - SAGGING) * np.minimum(_HABIT[scene.ids[:, MARKED]] / 0.3, 1.0)
    gap = np.minimum(np.where(np.abs(man) < 5.0, TIGHT, gap), 0.7 * np.abs(man))
    # Off the ball he sinks towards the lane, the more so the nearer the ball comes to the rim.
    lane = 0.5 * handler
    sink = (0.2 + 0.25 * ramp(np.abs(handler), 7.5, 4.0)) * ~on_ball
    goal = man + direction(-man) * gap
    goal += sink * (lane - goal)

    # When nobody stands between the ball and the rim, whoever is nearest to that path steps into it.
    path = handler * 0.55
    depth = np.abs(scene.spots[:, TEAM]) + 9.0 * scene.stunned[:, TEAM]
    covered = (depth < np.abs(handler)[:, None]) & (np.abs(scene.spots[:, TEAM] - handler[:, None]) < 2.0)
    nearest = np.abs(scene.spots[:, TEAM] - path[:, None]).argmin(axis=1) == ME
    helping = nearest & ~covered.any(axis=1) & (np.abs(handler) < FINISH_RANGE + 1.5)
    goal = on_court(np.where(helping & ~on_ball, path, goal))

    to_ball, to_go = np.abs(scene.ball - scene.me), np.abs(goal - scene.me)
    passing = scene.game("ball_status") == BallStatus.PASS
    shot_coming = scene.game("can_block") > 0
    until_best = scene.players("block_remain_best_time")[scene.each, scene.handler]
    wishes = {
        Wish.BLOCK: (to_ball < 2.2) & (until_best < 0.2) & scene.sometimes(0.8),
        Wish.STEAL: ~passing & ~shot_coming & (to_ball < 1.2) & scene.sometimes(0.05),
        Wish.DEFEND: on_ball & ~passing & (to_go < 0.6) & (to_ball < 1.7),
        Wish.SPRINT: to_go > 1.6,
        Wish.BOOST: scene.sometimes(0.01),
    }
    return Plan(goal, wishes)


def chase(scene: Scene) -> Plan:
    """Crash the boards while a shot is up; then the two nearest go for the ball."""
    reboundable = scene.game("can_rebound") > 0
    shot_up = scene.game("ball_status") == BallStatus.SHOT
    landing = scene.me + scene.game("dis_to_rebound_x") + 1j * scene.game("dis_to_rebound_z")
    target = np.where(reboundable, landing, scene.ball)
    distances = np.abs(scene.spots[:, TEAM] - target[:, None])
    distance = distances[:, ME]
    farthest = distances.argmax(axis=1) == ME
    goal = np.where(farthest & (distance > 2.5), scene.me, target)
    deepest = np.abs(scene.spots[:, TEAM]).argmax(axis=1) == ME
    goal = np.where(shot_up, direction(scene.me) * np.where(deepest, np.abs(scene.me) - 0.5, 1.8), goal)
    rivals = scene.spots[:, ENEMIES]
    sealed = (np.abs(rivals - scene.me[:, None]) < 1.2) & (np.abs(rivals) > np.abs(scene.me)[:, None])
    high = scene.game("ball_position_y")
    wishes = {
        Wish.REBOUND: (distance < 1.9) & (high > JUMP_AT_HEIGHT) & scene.sometimes(0.7),
        Wish.DIVE: (high < 2.0) & (distance > 1.2) & ~farthest,
        Wish.BOX_OUT: shot_up & sealed.any(axis=1) & (np.abs(scene.me) < 3.5),
        Wish.SPRINT: ~shot_up & ~farthest & (distance > 2.5),
    }
    return Plan(on_court(goal, margin=0.0), wishes)
