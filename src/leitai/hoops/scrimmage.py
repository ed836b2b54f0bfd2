"""Many games between two policies at once, without a referee: for win rates and calibration."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leitai.hoops.courts import Courts, Observations
from leitai.hoops.kit.agent import Actions, Policy
from leitai.hoops.kit.court import ACTIONS, GAME_SECONDS, PLAYERS, TEAM_SIZE
from leitai.hoops.kit.fields import FEATURES
from leitai.hoops.kit.roster import LINEUPS


@dataclass(frozen=True)
class Scrimmage:
    """Each game's line-up, and its points with the first policy's before the second's."""

    lineups: NDArray[np.int64]
    points: NDArray[np.int64]

    def win_rate(self, lineup: int | None = None) -> float:
        """A draw is not a win."""
        wins = self.points[:, 0] > self.points[:, 1]
        return float(wins.mean() if lineup is None else wins[self.lineups == lineup].mean())


def every_lineup(games: int, seed: int, seconds: float = GAME_SECONDS) -> Courts:
    """Courts that share the line-ups out evenly."""
    lineups = [game % len(LINEUPS) for game in range(games)]
    return Courts(games, seed, lineup=lineups, seconds=seconds, restart=False)


def play_out(courts: Courts, home: Policy, away: Policy) -> Iterator[tuple[Observations, Actions]]:
    """Play every game once. After each tick, gives what the players had seen and what their controls held."""
    observations, masks = courts.reset()
    actions = np.zeros((courts.games, PLAYERS), np.int64)
    for _ in range(courts.state["length"][0]):
        deciding = courts.state["players"]["deciding"]
        for policy, team in ((home, slice(TEAM_SIZE)), (away, slice(TEAM_SIZE, PLAYERS))):
            rows, legal = observations[:, team].reshape(-1, FEATURES), masks[:, team].reshape(-1, ACTIONS)
            chosen = policy(rows, legal, actions[:, team].ravel()).reshape(-1, TEAM_SIZE)
            actions[:, team] = np.where(deciding[:, team], chosen, actions[:, team])
        seen = observations
        observations, masks, _, _ = courts.step(actions)
        yield seen, courts.state["players"]["action"].copy()


def scrimmage(
    first: Policy, second: Policy, games: int, seed: int = 0, seconds: float = GAME_SECONDS
) -> Scrimmage:
    """`first` is always at home, which gives no advantage."""
    courts = every_lineup(games, seed, seconds)
    for _ in play_out(courts, first, second):
        pass
    return Scrimmage(courts.state["lineup"].copy(), courts.state["score"].copy())
