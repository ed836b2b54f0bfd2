"""Plans the cheapest route over what is known, with a fair guess for the rest, anew at every step."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

MOVES = np.array([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)])
LENGTHS = np.hypot(*MOVES.T)
# Firm, sand, rock and, last so that -1 finds it, unknown: dearer than firm ground, as it may hide a detour.
COST_OF = np.array([1.0, 4.0, np.inf, 1.6])


class Agent:
    def act(self, observation: dict[str, NDArray[np.int64]]) -> int:
        side = len(observation["map"])
        entering = COST_OF[observation["map"]]
        entering[[0, -1], :] = entering[:, [0, -1]] = np.inf
        offsets = MOVES @ (side, 1)
        cells = np.flatnonzero(np.isfinite(entering))
        targets = cells[:, None] + offsets
        costs = entering.flat[targets] * LENGTHS
        # The edges run backwards, so that one search from the goal gives every cell's cost to go.
        graph = coo_array(
            (costs.ravel(), (targets.ravel(), cells.repeat(len(MOVES)))), shape=(side**2, side**2)
        )
        to_go = dijkstra(graph, indices=observation["goal"] @ (side, 1))
        around = observation["position"] @ (side, 1) + offsets
        return int(np.argmin(entering.flat[around] * LENGTHS + to_go[around]))
