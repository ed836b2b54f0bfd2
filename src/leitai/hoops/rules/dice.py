"""Chance. Each game rolls its own SplitMix64 sequence, so it plays the same in a batch of any size."""

import numpy as np

from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.state import Game

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


@rule
def roll(game: Game) -> float:
    """Uniform in [0, 1)."""
    game.dice += _STEP
    bits = (game.dice ^ (game.dice >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@rule
def between(game: Game, low: float, high: float) -> float:
    return low + (high - low) * roll(game)
