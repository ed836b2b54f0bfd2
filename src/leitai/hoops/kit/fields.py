"""The 273 numbers that a player observes, and their two shapes: one row, or the original nested dicts."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from operator import itemgetter

State = dict[str, dict[str, float]]

GLOBAL_FIELDS = (
    "attack_remain_time", "match_remain_time", "is_home_team", "home_score", "away_score",
    "ball_position_x", "ball_position_y", "ball_position_z",
    "vec_ball_basket_x", "vec_ball_basket_y", "vec_ball_basket_z",
    "team_own_ball", "enemy_team_own_ball", "ball_clear", "ball_status",
    "can_rebound", "dis_to_rebound_x", "dis_to_rebound_z", "dis_to_rebound_y",
    "can_block", "shoot_block_pos_x", "shoot_block_pos_z",
    "dis_to_block_pos_x", "dis_to_block_pos_z", "dis_to_block_pos_y", "block_diff_angle", "block_diff_r",
)  # fmt: skip

PLAYER_FIELDS = (
    "character_id", "position_type", "buff_key", "buff_value", "stature", "rational_shoot_distance",
    "position_x", "position_y", "position_z", "v_delta_x", "v_delta_z",
    "player_to_me_dis_x", "player_to_me_dis_z", "basket_to_me_dis_x", "basket_to_me_dis_z",
    "ball_to_me_dis_x", "ball_to_me_dis_z", "polar_to_me_angle", "polar_to_me_r",
    "polar_to_basket_angle", "polar_to_basket_r", "polar_to_ball_angle", "polar_to_ball_r",
    "facing_x", "facing_y", "facing_z", "block_remain_best_time", "block_remain_time",
    "is_out_three_line", "is_ball_owner", "own_ball_duration", "cast_duration", "power",
    "is_cannot_dribble", "is_pass_receiver", "is_marking_opponent", "is_team_own_ball", "is_my_team",
    "inside_defence", "player_state", "skill_state",
)  # fmt: skip

PLAYER_BLOCKS = (
    "self_state", "ally_0_state", "ally_1_state", "enemy_0_state", "enemy_1_state", "enemy_2_state",
)  # fmt: skip
BLOCKS = ("global_state", *PLAYER_BLOCKS)
RECORDED_GLOBAL_BLOCK = "global_states"
FEATURES = len(GLOBAL_FIELDS) + len(PLAYER_BLOCKS) * len(PLAYER_FIELDS)


class BallStatus(IntEnum):
    DEAD = 1
    LOOSE = 2
    SHOT = 3
    HELD = 4
    PASS = 5


class PlayerState(IntEnum):
    FREE = 1
    HOLDING = 2
    DRIBBLING = 3
    IN_SKILL = 4
    STUNNED = 5


class SkillState(IntEnum):
    NONE = 0
    GENERIC = 1
    BLOCK = 2
    BOX_OUT = 3
    CALL = 4
    CROSSOVER = 5
    STANCE = 6
    PASS = 7
    PICK_UP = 8
    POST_UP = 9
    REBOUND = 10
    CATCH = 11
    SCREEN = 12
    SHOT = 13
    STEAL = 14
    INSTANT = 15
    STEAL_COOL_DOWN = 16
    QUICK_DEFENCE = 17
    POST_CROSSOVER = 18
    STOPPED = 19
    DIVE = 20
    ROUGH_BOX_OUT = 21
    TIP_OUT = 22
    DASH_DUNK = 23
    JUMP_BLOCK = 24
    FORCED_STOP = 25
    SWITCH = 26


_global_values = itemgetter(*GLOBAL_FIELDS)
_player_values = itemgetter(*PLAYER_FIELDS)


def column(field: str, block: str = "self_state") -> int:
    """Where a field stands in a row. `block` matters only for a player's field."""
    if field in GLOBAL_FIELDS:
        return GLOBAL_FIELDS.index(field)
    return len(GLOBAL_FIELDS) + PLAYER_BLOCKS.index(block) * len(PLAYER_FIELDS) + PLAYER_FIELDS.index(field)


def to_state(row: Sequence[float]) -> State:
    values = iter(row)
    state = {BLOCKS[0]: dict(zip(GLOBAL_FIELDS, values, strict=False))}
    for block in PLAYER_BLOCKS:
        state[block] = dict(zip(PLAYER_FIELDS, values, strict=False))
    return state


def to_row(state: Mapping[str, Mapping[str, float]]) -> list[float]:
    row = list(_global_values(state.get(RECORDED_GLOBAL_BLOCK) or state[BLOCKS[0]]))
    for block in PLAYER_BLOCKS:
        row += _player_values(state[block])
    return row
