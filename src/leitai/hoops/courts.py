"""The batched interface: many games that step together, for training and for statistics."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leitai.errors import LeitaiError
from leitai.hoops.kit.court import ACTIONS, GAME_SECONDS, PLAYERS, TICK
from leitai.hoops.kit.fields import FEATURES
from leitai.hoops.kit.roster import LINEUPS
from leitai.hoops.rules import kernels
from leitai.hoops.rules.observation import VIEW
from leitai.hoops.rules.state import GAME, NOBODY

Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]
Step = tuple[Observations, Masks, NDArray[np.float32], NDArray[np.bool_]]

MAX_SECONDS = 86_400


class Courts:
    """A batch of games. Players 0-2 are the home team and 3-5 the away team.

    A game's course depends only on `seed`, its place in the batch and its own actions.
    `lineup` is an index into `LINEUPS`, or one for each game; without it every game draws its own.
    With `restart=False` a finished game stands still. `threads` shares the games between cores.
    `state` holds each game's record (see `rules/state.py`), such as `state["score"]` and `state["lineup"]`.
    """

    def __init__(
        self,
        games: int = 256,
        seed: int | None = None,
        *,
        lineup: int | Sequence[int] | None = None,
        seconds: float = GAME_SECONDS,
        asynchronous: bool = True,
        restart: bool = True,
        threads: int = 1,
    ) -> None:
        _check_settings(games, seed, lineup, seconds)
        if threads < 1:
            raise LeitaiError(f"There must be at least one thread, not {threads}.")
        self.games = games
        self.state: NDArray[Any] = np.zeros(games, GAME)
        self.state["dice"] = np.random.SeedSequence(seed).generate_state(games, np.uint64)
        self.state["fixed_lineup"] = NOBODY if lineup is None else lineup
        self.state["length"] = round(seconds / TICK)
        self.state["asynchronous"] = asynchronous
        self._mode = kernels.PLAY_ON if restart else kernels.PLAY
        self._started = False
        edges = np.linspace(0, games, min(threads, games) + 1, dtype=int)
        self._shares = [slice(start, end) for start, end in pairwise(edges)]
        self._pool = ThreadPoolExecutor(threads) if threads > 1 else None

    def reset(self) -> tuple[Observations, Masks]:
        """Start new games. Gives observations [games, 6, 273] and masks [games, 6, 52]."""
        self._started = True
        observations, masks, _, _ = self._advance(kernels.START, np.zeros((self.games, PLAYERS), np.int64))
        return observations, masks

    def step(self, actions: ArrayLike, *, out: Observations | None = None) -> Step:
        """Play one tick. Gives observations, masks, rewards [games, 6] and done [games].

        A reward is the points that the player's team scored in the tick, less those that it conceded.
        A game that is done starts again at once, and its observation is the new game's first.
        The arrays are new each time, unless `out` names one to write the observations into.
        """
        chosen = np.asarray(actions)
        if not self._started:
            raise LeitaiError("The games have not started. Call reset() before step().")
        if chosen.shape != (self.games, PLAYERS) or chosen.dtype.kind not in "iu":
            raise LeitaiError(
                f"Actions must be integers of shape ({self.games}, {PLAYERS}), "
                f"not {chosen.dtype} of shape {chosen.shape}."
            )
        return self._advance(self._mode, np.array(chosen, np.int64, order="C"), out)

    def _advance(self, mode: int, actions: NDArray[np.int64], out: Observations | None = None) -> Step:
        shape = (self.games, PLAYERS, FEATURES)
        observations = np.empty(shape, np.float32) if out is None else out
        if observations.shape != shape or observations.dtype != np.float32 or not observations.flags.carray:
            raise LeitaiError(f"`out` must be a writable, contiguous float32 array of shape {shape}.")
        masks = np.empty((self.games, PLAYERS, ACTIONS), np.bool_)
        rewards = np.empty((self.games, PLAYERS), np.float32)
        done = np.empty(self.games, np.bool_)
        arrays = (actions, observations.view(VIEW)[..., 0], masks, rewards, done)

        def play(share: slice) -> None:
            kernels.advance(self.state[share], mode, *(array[share] for array in arrays))

        if self._pool is None:
            kernels.advance(self.state, mode, *arrays)
        else:
            list(self._pool.map(play, self._shares))
        return observations, masks, rewards, done


def _check_settings(games: int, seed: int | None, lineup: int | Sequence[int] | None, seconds: float) -> None:
    if games < 1:
        raise LeitaiError(f"There must be at least one game, not {games}.")
    if seed is not None and seed < 0:
        raise LeitaiError(f"A seed must be 0 or more, not {seed}.")
    if not TICK <= seconds <= MAX_SECONDS:
        raise LeitaiError(f"A game must last between {TICK} and {MAX_SECONDS} seconds, not {seconds}.")
    if lineup is not None and not (
        np.shape(lineup) in ((), (games,)) and np.isin(lineup, range(len(LINEUPS))).all()
    ):
        raise LeitaiError(f"A line-up is a number from 0 to {len(LINEUPS) - 1}: give one, or one a game.")
