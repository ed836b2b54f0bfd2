"""The compiled entry point, cached on disk: one pass over a batch of games."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from leitai.hoops.kit.court import PLAYERS
from leitai.hoops.rules.compiler import OPTIONS
from leitai.hoops.rules.formation import tip_off
from leitai.hoops.rules.observation import observe, write_mask
from leitai.hoops.rules.tick import call_for_decisions, play_tick

# What a pass does: start every game afresh, play a tick, or play one and restart the games that it ends.
START, PLAY, PLAY_ON = range(3)

_SOURCES = ("rules/*.py", "frames.py", "kit/court.py", "kit/fields.py", "kit/skill.py", "kit/roster.py",
            "kit/players/*.toml")  # fmt: skip


def _fingerprint() -> str:
    package = Path(__file__).parent.parent
    files = sorted(file for pattern in _SOURCES for file in package.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _compile(fingerprint: str) -> Callable[..., None]:
    """Numba's cache watches only this file and the closure, so the closure holds a digest of the rest."""

    def advance(
        games: NDArray[Any],
        mode: int,
        actions: NDArray[np.int64],
        views: NDArray[Any],
        masks: NDArray[np.bool_],
        rewards: NDArray[np.float32],
        done: NDArray[np.bool_],
    ) -> None:
        _ = fingerprint
        for index in range(len(games)):
            game = games[index]
            game.gain = 0
            if mode != START and game.tick < game.length:
                play_tick(game, actions[index])
            done[index] = mode != START and game.tick >= game.length
            if mode == START or (mode == PLAY_ON and done[index]):
                tip_off(game)
            call_for_decisions(game)
            observe(game, views[index])
            for key in range(PLAYERS):
                player = game.players[key]
                write_mask(game, player, masks[index, key])
                rewards[index, key] = game.gain * (1 - 2 * player.team)

    kernel: Callable[..., None] = numba.njit(cache=True, nogil=True, **OPTIONS)(advance)
    return kernel


advance = _compile(_fingerprint())
