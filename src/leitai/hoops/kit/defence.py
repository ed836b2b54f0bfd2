"""The scripted defence: man to man, with help at the rim; and the chase for a ball that nobody holds."""

import numpy as np

from .fields import BallStatus
from .plan import Plan, Wish
from .scene import ENEMIES, MARKED, ME, TEAM, Array, Scene, direction, on_court, ramp
from .shot_selection import THREE_HABIT

ANTICIPATION = 0.25  # s of a man's running that his marker allows for
TIGHT, SAGGING = 1.05, 2.2  # m off a shooter, and off a man who is no threat from outside
LANE = 0.53  # of the way from the rim to the ball, where help stands
SINK = ((3.7, 6.7), (0.95, 0.2))  # by the ball's distance from the rim: how far a man's marker goes to help
CRASH_DISTANCE = 2.2  # m from the basket
JUMP_AT_HEIGHT = 3.55  # m; a rebounder leaves the floor when the ball is above this


def _guarding_spot(scene: Scene) -> Array:
    ahead = scene.spots + ANTICIPATION * scene.velocities
    man, handler = ahead[:, MARKED], ahead[scene.each, scene.handler]
    threat = np.maximum(ramp(THREE_HABIT[scene.ids[:, MARKED]], 0.0, 0.3), np.abs(man) < 5.0)
    gap = np.minimum(SAGGING + (TIGHT - SAGGING) * threat, 0.7 * np.abs(man))
    spot = man + direction(-man) * gap
    sink = np.interp(np.abs(handler), *SINK) * (scene.handler != MARKED)
    return on_court(spot + sink * (LANE * handler - spot))


def guard(scene: Scene) -> Plan:
    goal = _guarding_spot(scene)
    to_ball, to_go = np.abs(scene.ball - scene.me), np.abs(goal - scene.me)
    held = scene.game("ball_status") == BallStatus.HELD
    until_best = scene.players("block_remain_best_time")[scene.each, scene.handler]
    closing = (scene.velocities[scene.each, scene.handler] * direction(scene.me - scene.ball).conj()).real
    in_reach = held & (to_ball < 1.5) & (scene.game("can_block") == 0)
    wishes = {
        Wish.BLOCK: (to_ball < 2.2) & (until_best < 0.2) & scene.sometimes(0.8),
        Wish.STEAL: in_reach & scene.sometimes(np.where(closing > 1.5, 0.3, 0.01)),
        Wish.DEFEND: held & (scene.handler == MARKED) & (to_go < 0.6) & (to_ball < 1.7),
        Wish.SPRINT: to_go > 1.6,
        Wish.BOOST: scene.sometimes(0.01),
    }
    return Plan(goal, wishes)


def chase(scene: Scene) -> Plan:
    """All but the deepest crash the boards while a shot is up; then whoever is near goes for the ball."""
    shot_up = scene.game("ball_status") == BallStatus.SHOT
    landing = scene.me + scene.game("dis_to_rebound_x") + 1j * scene.game("dis_to_rebound_z")
    target = np.where(scene.game("can_rebound") > 0, landing, scene.ball)
    distances = np.abs(scene.spots[:, TEAM] - target[:, None])
    distance = distances[:, ME]
    farthest, nearest = distances.argmax(axis=1) == ME, distances.argmin(axis=1) == ME
    staying = (farthest & (distance > 1.5)) | (~nearest & (distance > 3.0))
    from_basket = np.abs(scene.me)
    deepest = np.abs(scene.spots[:, TEAM]).argmax(axis=1) == ME
    boards = direction(scene.me) * np.where(deepest, from_basket, CRASH_DISTANCE)
    goal = np.where(shot_up, boards, np.where(staying, scene.me, target))

    rivals = scene.spots[:, ENEMIES]
    sealed = (np.abs(rivals - scene.me[:, None]) < 1.2) & (np.abs(rivals) > from_basket[:, None])
    height = scene.game("ball_position_y")
    wishes = {
        Wish.REBOUND: (distance < 1.9) & (height > JUMP_AT_HEIGHT) & scene.sometimes(0.7),
        Wish.DIVE: (height < 2.0) & (distance > 1.2) & ~staying,
        Wish.BOX_OUT: shot_up & sealed.any(axis=1) & (from_basket < 3.5),
        Wish.SPRINT: ~shot_up & ~staying & (distance > 2.5),
    }
    return Plan(on_court(goal, margin=0.0), wishes)
