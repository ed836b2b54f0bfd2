"""Heads straight for the goal, and shuns cells where it has been before."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

ROCK = 2
MOVES = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


class Agent:
    def reset(self) -> None:
        self.visits: Counter[tuple[int, int]] = Counter()

    def act(self, observation: dict[str, NDArray[np.int64]]) -> int:
        row, column = observation["position"]
        self.visits[row, column] += 1

        def reluctance(action: int) -> float:
            cell = (row + MOVES[action][0], column + MOVES[action][1])
            if observation["map"][cell] == ROCK:
                return math.inf
            return math.dist(cell, observation["goal"]) + 2 * self.visits[cell]

        return min(range(len(MOVES)), key=reluctance)
