"""The environment that the judge runs. Use it to try an agent at home: `Rover().reset(seed=1)`."""

import math
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

Observation = dict[str, NDArray[np.int64]]

SIDE = 32
SIGHT = 6  # cells, in a straight line
MOST_STEPS = 300
UNKNOWN, FIRM, SAND, ROCK = -1, 0, 1, 2
SHARE_OF = {SAND: 0.3, ROCK: 0.27}
COST_OF = np.array([1.0, 4.0, math.inf])  # of entering a cell, by its kind
BUMP_COST = 5.0
MOVES = np.array([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)])


def cheapest_costs(ground: NDArray[np.int64], start: NDArray[np.int64]) -> NDArray[np.float64]:
    """From `start` to every cell. The edge of the ground is rock, so no move leaves it."""
    cells = np.flatnonzero(ground != ROCK)
    targets = cells[:, None] + MOVES @ (SIDE, 1)
    costs = COST_OF[ground.flat[targets]] * np.hypot(*MOVES.T)
    graph = coo_array((costs.ravel(), (cells.repeat(len(MOVES)), targets.ravel())), shape=(SIDE**2, SIDE**2))
    return np.reshape(dijkstra(graph, indices=start @ (SIDE, 1)), (SIDE, SIDE))


class Rover(gymnasium.Env[Observation, Any]):
    """Cross rocky ground to a goal, seeing only what is near.

    Observation: `map`, UNKNOWN where the rover has not looked; `position` and `goal`, as (row, column).
    Action: an index into MOVES.
    Reward: on arrival, the cheapest route's cost over the cost that was spent.
    """

    def __init__(self) -> None:
        place = spaces.Box(0, SIDE - 1, (2,), np.int64)
        known = spaces.Box(UNKNOWN, ROCK, (SIDE, SIDE), np.int64)
        self.observation_space: Any = spaces.Dict(map=known, position=place, goal=place)
        self.action_space = spaces.Discrete(len(MOVES))

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.cheapest = math.inf
        while math.isinf(self.cheapest):
            self.ground = self._draw_ground()
            firm = np.argwhere(self.ground == FIRM)
            self.position, self.goal = self.np_random.choice(firm, 2)
            if math.dist(self.position, self.goal) >= 0.75 * SIDE:
                self.cheapest = cheapest_costs(self.ground, self.position)[tuple(self.goal)]
        self.seen = np.zeros((SIDE, SIDE), dtype=bool)
        self.spent, self.steps = 0.0, 0
        return self._look(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        ahead = self.position + MOVES[action]
        kind = self.ground[tuple(ahead)]
        if kind == ROCK:
            self.spent += BUMP_COST
        else:
            self.spent += COST_OF[kind] * math.hypot(*MOVES[action])
            self.position = ahead
        self.steps += 1
        arrived = bool((self.position == self.goal).all())
        reward = self.cheapest / self.spent if arrived else 0.0
        return self._look(), reward, arrived, self.steps >= MOST_STEPS, {}

    def _draw_ground(self) -> NDArray[np.int64]:
        ground = np.full((SIDE, SIDE), FIRM)
        for kind, grain in ((SAND, 2.0), (ROCK, 1.3)):
            relief = gaussian_filter(self.np_random.normal(size=(SIDE, SIDE)), grain, mode="wrap")
            ground[relief < np.quantile(relief, SHARE_OF[kind])] = kind
        ground[[0, -1], :] = ground[:, [0, -1]] = ROCK
        return ground

    def _look(self) -> Observation:
        rows, columns = np.ogrid[:SIDE, :SIDE]
        self.seen |= np.hypot(rows - self.position[0], columns - self.position[1]) <= SIGHT
        known = np.where(self.seen, self.ground, UNKNOWN)
        return {"map": known, "position": self.position.copy(), "goal": self.goal.copy()}
