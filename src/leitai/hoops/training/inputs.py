"""Which of the observed numbers a network reads, and how each is scaled into [-1, 1]."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from leitai.hoops.kit.court import FIRST_SKILL
from leitai.hoops.kit.fields import FEATURES, PLAYER_BLOCKS, BallStatus, PlayerState, column
from leitai.hoops.kit.roster import CHARACTERS

PREVIOUS_ACTION = FEATURES  # the column after the observation


@dataclass(frozen=True)
class Input:
    """A column, mapped so that `low` becomes -1 and `high` becomes 1, and clipped there."""

    column: int
    low: float
    high: float


def _steps(index: int, values: Iterable[int]) -> list[Input]:
    """For a column of categories: whether it has reached each value. That is as good as one-hot."""
    return [Input(index, value - 1, value) for value in sorted(values)]


def _spans(block: str, spans: Mapping[str, tuple[float, float]]) -> list[Input]:
    return [Input(column(field, block), low, high) for field, (low, high) in spans.items()]


def _flags(block: str, *fields: str) -> list[Input]:
    return [Input(column(field, block), -1, 1) for field in fields]


def _game() -> list[Input]:
    block = PLAYER_BLOCKS[0]
    spans = {
        "attack_remain_time": (0, 20),
        "match_remain_time": (-10, 10),
        "ball_position_y": (0, 4.5),
        "dis_to_rebound_x": (-2.5, 2.5),
        "dis_to_rebound_z": (-2.5, 2.5),
        "dis_to_rebound_y": (0, 4),
    }
    return [
        *_spans(block, spans),
        Input(column("attack_remain_time"), 0, 4),
        *_flags(block, "team_own_ball", "enemy_team_own_ball", "ball_clear", "can_rebound", "can_block"),
        *_steps(column("ball_status"), range(BallStatus.LOOSE, BallStatus.PASS + 1)),
    ]


def _any_player(block: str) -> list[Input]:
    spans = {
        "position_y": (-0.8, 0.8),
        "v_delta_x": (-4.5, 4.5),
        "v_delta_z": (-4.5, 4.5),
        "basket_to_me_dis_x": (-7.7, 7.7),
        "basket_to_me_dis_z": (-10, 2),
        "polar_to_basket_r": (0, 10),
        "polar_to_ball_r": (0, 6),
        "stature": (190, 213),
        "rational_shoot_distance": (7, 13),
        "cast_duration": (-0.8, 0.8),
        "block_remain_time": (0, 1),
    }
    return [
        *_spans(block, spans),
        *_flags(block, "is_out_three_line", "is_ball_owner", "is_pass_receiver"),
        *_steps(column("player_state", block), (PlayerState.IN_SKILL, PlayerState.STUNNED)),
    ]


def _myself() -> list[Input]:
    block = PLAYER_BLOCKS[0]
    spans = {
        "ball_to_me_dis_x": (-3, 3),
        "ball_to_me_dis_z": (-3, 3),
        "basket_to_me_dis_x": (-2, 2),
        "basket_to_me_dis_z": (-2, 2),
        "polar_to_basket_r": (6, 9),
        "own_ball_duration": (-2, 2),
        "power": (0, 1400),
        "buff_value": (-25, 25),
    }
    return [
        *_spans(block, spans),
        *_flags(block, "facing_x", "facing_z", "is_cannot_dribble"),
        *_steps(column("character_id"), sorted(character.id for character in CHARACTERS)[1:]),
    ]


def _relative(block: str) -> list[Input]:
    """Offsets come twice: coarse for the whole court, and fine for the distances at which bodies meet."""
    offsets = [column(f"player_to_me_dis_{axis}", block) for axis in "xz"]
    return [
        *(Input(offset, -span, span) for offset in offsets for span in (6, 1.5)),
        Input(column("polar_to_me_r", block), 0.5, 4),
    ]


def game_inputs() -> list[Input]:
    everyone = [each for block in PLAYER_BLOCKS for each in _any_player(block)]
    others = [each for block in PLAYER_BLOCKS[1:] for each in _relative(block)]
    return [*_game(), *_myself(), *everyone, *others]


def habit_inputs() -> list[Input]:
    """For imitation: people hold a key down, so what they do depends on what they just did."""
    return [*game_inputs(), *_steps(PREVIOUS_ACTION, range(1, FIRST_SKILL))]
