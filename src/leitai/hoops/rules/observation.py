"""What each player sees: the 273 numbers of the original state, in its order, and his mask."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.hoops.kit.court import (
    ACTIONS,
    BASKET_X,
    BASKET_Y,
    BASKET_Z,
    CANCEL,
    FIRST_SKILL,
    PLAYERS,
    TEAM_SIZE,
    TICK,
)
from leitai.hoops.kit.fields import GLOBAL_FIELDS, PLAYER_FIELDS, PlayerState, SkillState
from leitai.hoops.kit.skill import Kind
from leitai.hoops.rules.block import winding_up
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import is_stunned
from leitai.hoops.rules.geometry import TINY, basket_distance, beyond_arc, length, towards_basket
from leitai.hoops.rules.mask import can_cancel, can_start
from leitai.hoops.rules.possession import team_with_ball
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import SEEN_BY, doing, ratings

# A row seen as records, so that its fields are written by name.
GLOBAL_BLOCK = np.dtype([(name, np.float32) for name in GLOBAL_FIELDS])
PLAYER_BLOCK = np.dtype([(name, np.float32) for name in PLAYER_FIELDS])
VIEW = np.dtype([("game", GLOBAL_BLOCK), ("players", PLAYER_BLOCK, (PLAYERS,))])

NO_BLOCK_TIME = 2.0  # what the block timers show while nobody shoots
BLOCK_SPOT_GAP = 0.8  # m in front of the shooter
GATHER_TICKS = 2  # for which a catch or a pick-up shows as a skill
FOLLOW_THROUGH_TICKS = 2  # after which a missed steal shows as its cool-down

# Abramowitz and Stegun 4.4.49: the arctangent on [0, 1], in odd powers, to within 2e-8.
_ATAN = (1.0, -0.3333314528, 0.1999355085, -0.1420889944, 0.1065626393, -0.0752896400, 0.0429096138,
         -0.0161657367, 0.0028662257)  # fmt: skip


@rule
def angle(x: float, z: float) -> float:
    """atan2(z, x) to single precision. The library's takes longer than all the rules together."""
    ratio = min(abs(x), abs(z)) / max(abs(x), abs(z), TINY)
    square, series = ratio * ratio, 0.0
    for power in range(len(_ATAN) - 1, -1, -1):
        series = series * square + _ATAN[power]
    turn = ratio * series
    turn = math.pi / 2.0 - turn if abs(z) > abs(x) else turn
    turn = math.pi - turn if x < 0.0 else turn
    return -turn if z < 0.0 else turn


@rule
def states(game: Game, player: Player) -> tuple[int, int]:
    """His `player_state` and `skill_state`."""
    ball, skill = game.ball, doing(player)
    if is_stunned(game, player):
        return PlayerState.STUNNED.value, player.stun_state
    if skill.kind == Kind.STEAL and player.skill_age > skill.release + FOLLOW_THROUGH_TICKS:
        return PlayerState.IN_SKILL.value, SkillState.STEAL_COOL_DOWN.value
    if player.skill != 0:
        return PlayerState.IN_SKILL.value, skill.state
    if ball.holder != player.key:
        return PlayerState.FREE.value, 0
    if game.tick - ball.since < GATHER_TICKS:
        return (
            PlayerState.IN_SKILL.value,
            SkillState.PICK_UP.value if ball.picked_up else SkillState.CATCH.value,
        )
    dribbling = ball.dribbled and ball.dead_since == NOBODY
    return PlayerState.DRIBBLING.value if dribbling else PlayerState.HOLDING.value, 0


@rule
def describe_player(game: Game, player: Player, block: Any) -> None:
    """His block as he sees it himself."""
    own, ball = ratings(player), game.ball
    block.character_id, block.position_type = own.id, own.position_type
    block.buff_key, block.buff_value = player.buff, player.buff_value
    block.stature, block.rational_shoot_distance = own.stature, own.rational_shoot_distance
    block.position_x, block.position_y, block.position_z = player.x, player.y, player.z
    block.v_delta_x, block.v_delta_z = player.vx, player.vz
    block.player_to_me_dis_x = block.player_to_me_dis_z = block.polar_to_me_angle = block.polar_to_me_r = 0.0
    x, z = player.x - BASKET_X, player.z - BASKET_Z
    block.basket_to_me_dis_x, block.basket_to_me_dis_z = x, z
    block.polar_to_basket_angle, block.polar_to_basket_r = angle(x, z), length(x, z)
    x, z = player.x - ball.x, player.z - ball.z
    block.ball_to_me_dis_x, block.ball_to_me_dis_z = x, z
    block.polar_to_ball_angle, block.polar_to_ball_r = angle(x, z), length(x, z)
    block.facing_x, block.facing_y, block.facing_z = player.facing_x, 0.0, player.facing_z
    block.block_remain_best_time = block.block_remain_time = NO_BLOCK_TIME
    if winding_up(game) == player.key:
        until_release = (doing(player).release - player.skill_age) * TICK
        block.block_remain_best_time, block.block_remain_time = until_release - 2 * TICK, until_release - TICK
    holding = ball.holder == player.key
    block.is_out_three_line, block.is_ball_owner = beyond_arc(player), holding
    block.own_ball_duration = (game.tick - ball.since) * TICK if holding else 0.0
    block.cast_duration = player.skill_age * TICK if player.skill != 0 else 0.0
    block.power = player.power
    block.is_cannot_dribble = holding and ball.dead_since != NOBODY
    block.is_pass_receiver = ball.receiver == player.key
    block.is_marking_opponent, block.is_my_team = 0.0, 1.0
    block.is_team_own_ball = team_with_ball(game) == player.team
    block.inside_defence = own.inside_defence
    block.player_state, block.skill_state = states(game, player)


@rule
def describe_block_spot(game: Game, observer: Player, block: Any) -> None:
    key = winding_up(game)
    block.can_block = key != NOBODY and key // TEAM_SIZE != observer.team
    block.shoot_block_pos_x = block.shoot_block_pos_z = block.block_diff_angle = block.block_diff_r = 0.0
    block.dis_to_block_pos_x = block.dis_to_block_pos_z = block.dis_to_block_pos_y = 0.0
    if not block.can_block:
        return
    shooter = game.players[key]
    x, z = towards_basket(shooter)
    x, z = shooter.x + x * BLOCK_SPOT_GAP, shooter.z + z * BLOCK_SPOT_GAP
    block.shoot_block_pos_x, block.shoot_block_pos_z = x, z
    block.dis_to_block_pos_x, block.dis_to_block_pos_z = x - observer.x, z - observer.z
    own_angle = angle(observer.x - BASKET_X, observer.z - BASKET_Z)
    block.block_diff_angle = angle(x - BASKET_X, z - BASKET_Z) - own_angle
    block.block_diff_r = length(x - BASKET_X, z - BASKET_Z) - basket_distance(observer)


@rule
def describe_game(game: Game, observer: Player, block: Any) -> None:
    ball, owners = game.ball, team_with_ball(game)
    block.attack_remain_time, block.match_remain_time = game.shot_clock, (game.length - game.tick) * TICK
    block.is_home_team, block.home_score, block.away_score = 1 - observer.team, game.score[0], game.score[1]
    block.ball_position_x, block.ball_position_y, block.ball_position_z = ball.x, ball.y, ball.z
    block.vec_ball_basket_x = ball.x - BASKET_X
    block.vec_ball_basket_y = ball.y - BASKET_Y
    block.vec_ball_basket_z = ball.z - BASKET_Z
    block.team_own_ball, block.enemy_team_own_ball = owners == observer.team, owners == 1 - observer.team
    block.ball_clear, block.ball_status = game.must_clear and owners != NOBODY, ball.status
    block.can_rebound = ball.reboundable
    x = (ball.landing_x if ball.reboundable else BASKET_X) - observer.x
    z = (ball.landing_z if ball.reboundable else BASKET_Z) - observer.z
    block.dis_to_rebound_x, block.dis_to_rebound_z, block.dis_to_rebound_y = x, z, length(x, z)
    describe_block_spot(game, observer, block)


@rule
def observe(game: Game, views: NDArray[Any]) -> None:
    """Describe each player once, then copy that into the others' views and change what is relative."""
    for key in range(PLAYERS):
        describe_game(game, game.players[key], views[key].game)
        describe_player(game, game.players[key], views[key].players[0])
    for key in range(PLAYERS):
        observer = game.players[key]
        for place in range(1, PLAYERS):
            other = game.players[SEEN_BY[key, place]]
            views[key].players[place] = views[other.key].players[0]
            block = views[key].players[place]
            x, z = other.x - observer.x, other.z - observer.z
            block.player_to_me_dis_x, block.player_to_me_dis_z = x, z
            block.polar_to_me_angle, block.polar_to_me_r = angle(x, z), length(x, z)
            block.is_marking_opponent, block.is_my_team = place == PLAYERS - 1, place < TEAM_SIZE


@rule
def write_mask(game: Game, player: Player, mask: NDArray[np.bool_]) -> None:
    """A player who is not deciding has action 0 alone, which then means "carry on"."""
    for action in range(ACTIONS):
        mask[action] = False
    mask[0] = True
    if not player.deciding:
        return
    for action in range(CANCEL):
        mask[action] = True
    mask[CANCEL] = can_cancel(player)
    from_basket = basket_distance(player)
    for action in range(FIRST_SKILL, ratings(player).action_count):
        mask[action] = can_start(game, player, action, from_basket)
