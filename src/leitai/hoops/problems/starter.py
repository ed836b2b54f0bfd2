"""A first entry: chase a loose ball, follow your man, and with the ball drive at the basket and shoot."""

import math
from typing import Any

IDLE, PASS_TO_ALLY_0 = 0, 10
# The move actions, counter-clockwise from +x in steps of 45 degrees.
MOVES = (4, 6, 1, 5, 3, 7, 2, 8)
# By character_id: James, Curry, Jokic, Zion and Thompson.
LAYUP = {1: 35, 2: 21, 3: 21, 9: 20, 82: 21}
JUMP_SHOT = {1: 22, 2: 32, 3: 12, 9: 20, 82: 12}
BASKET = (0.0, 12.65)
TOP_OF_THE_ARC = (0.0, 4.5)
SHOOTING_RANGE = 3.0  # metres


def towards(me: dict[str, float], x: float, z: float) -> int:
    across, along = x - me["position_x"], z - me["position_z"]
    if math.hypot(across, along) < 0.4:
        return IDLE
    return MOVES[round(math.atan2(along, across) / (math.pi / 4)) % 8]


def decide(state: dict[str, dict[str, float]], mask: list[float]) -> int:
    game, me, my_man = state["global_state"], state["self_state"], state["enemy_2_state"]
    if me["is_ball_owner"]:
        if game["ball_clear"]:
            return towards(me, *TOP_OF_THE_ARC)
        if me["polar_to_basket_r"] < SHOOTING_RANGE or game["attack_remain_time"] < 10:
            character = int(me["character_id"])
            return next(
                (shot for shot in (LAYUP[character], JUMP_SHOT[character]) if mask[shot]), PASS_TO_ALLY_0
            )
        return towards(me, *BASKET)
    if game["team_own_ball"]:
        return towards(me, math.copysign(5.5, me["position_x"]), 7.5)
    if game["enemy_team_own_ball"]:
        return towards(me, 0.8 * my_man["position_x"], 0.8 * my_man["position_z"] + 0.2 * BASKET[1])
    return towards(me, game["ball_position_x"], game["ball_position_z"])


class CustomedAgent:
    def act(self, state_infos: dict[int, list[Any]]) -> dict[int, int]:
        return {key: decide(state, mask) for key, (_infos, state, mask) in state_infos.items()}
