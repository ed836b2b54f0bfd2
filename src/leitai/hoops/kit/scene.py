"""Rows of observations as a coach would read them. A spot is a complex number x + iz, from the basket."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .agent import Rows
from .court import ARC_RADIUS, BASKET_Z, CORNER_X, PLAYERS, X_LIMIT, Z_MAX
from .fields import GLOBAL_FIELDS, PLAYER_FIELDS, PlayerState
from .roster import CHARACTERS

Array = NDArray[Any]

ME, MARKED = 0, 5
TEAM, ALLIES, ENEMIES = slice(0, 3), slice(1, 3), slice(3, 6)
MAX_CHARACTER_ID = 99

_GLOBAL = {name: index for index, name in enumerate(GLOBAL_FIELDS)}
_PLAYER = {name: index for index, name in enumerate(PLAYER_FIELDS)}


def by_character(values: list[Any]) -> Array:
    """A table of one value for each of `CHARACTERS`, indexed by character id."""
    table = np.zeros((MAX_CHARACTER_ID + 1, *np.shape(values[0])), np.asarray(values).dtype)
    table[[character.id for character in CHARACTERS]] = values
    return table


def direction(vectors: Array) -> Array:
    return vectors / (np.abs(vectors) + 1e-6)


def ramp(values: Array, zero_at: float, one_at: float) -> Array:
    line: Array = np.minimum(np.maximum((values - zero_at) / (one_at - zero_at), 0.0), 1.0)
    return line


def beyond_arc(spots: Array) -> Array:
    beyond: Array = (np.abs(spots) > ARC_RADIUS) | (np.abs(spots.real) > CORNER_X)
    return beyond


def on_court(spots: Array, margin: float = 0.3) -> Array:
    x = np.minimum(np.maximum(spots.real, margin - X_LIMIT), X_LIMIT - margin)
    inside: Array = x + 1j * np.minimum(spots.imag, Z_MAX - BASKET_Z - margin)
    return inside


class Scene:
    """Arrays of shape [n] describe the observers, and [n, 6] all players in the order of the blocks."""

    def __init__(self, rows: Rows, random: np.random.Generator) -> None:
        self._rows = rows
        self._blocks = rows[:, len(GLOBAL_FIELDS) :].reshape(len(rows), PLAYERS, len(PLAYER_FIELDS))
        self._random = random
        self.each = np.arange(len(rows))
        self.ids = self.players("character_id").astype(np.intp)
        self.spots = self.players("basket_to_me_dis_x") + 1j * self.players("basket_to_me_dis_z")
        self.velocities = self.players("v_delta_x") + 1j * self.players("v_delta_z")
        self.me = self.spots[:, ME]
        self.ball = self.game("vec_ball_basket_x") + 1j * self.game("vec_ball_basket_z")
        self.stunned = self.players("player_state") == PlayerState.STUNNED
        # Whoever has the ball, or is about to catch it.
        self.handler = (self.players("is_ball_owner") + self.players("is_pass_receiver")).argmax(axis=1)

    def game(self, field: str) -> Array:
        return self._rows[:, _GLOBAL[field]]

    def players(self, field: str) -> Array:
        return self._blocks[:, :, _PLAYER[field]]

    def sometimes(self, chance: float | Array) -> Array:
        return self._random.random(len(self.each)) < chance

    def whim(self, seconds: float) -> Array:
        """A number in [0, 1) that each player keeps for a few seconds, so plans need no memory."""
        ids = self.ids[:, ME]
        period = np.floor(self.game("match_remain_time") / seconds + 0.37 * ids)
        score = self.game("home_score") + 7.0 * self.game("away_score")
        scrambled: Array = np.sin(12.9898 * period.astype(float) + 78.233 * ids + score) * 43758.5453 % 1.0
        return scrambled
