"""The `scripted` agent: each player follows the plan for his part in the play."""

from collections.abc import Callable

import numpy as np

from .agent import Actions, Masks, Rows
from .defence import chase, guard
from .fields import column
from .offence import with_ball, without_ball
from .plan import Plan, carry_out
from .scene import Scene

Planner = Callable[[Scene], Plan]

# Weighted so that their sum picks a planner: no team has the ball, they have, we have, or I have.
_PART_COLUMNS = [column("enemy_team_own_ball"), column("team_own_ball"), column("is_ball_owner")]
_PART_WEIGHTS = np.array([1.0, 2.0, 1.0], np.float32)


class ScriptedPolicy:
    """`handler` replaces the plan of the player with the ball, as the one-trick bots do."""

    def __init__(self, seed: int = 0, handler: Planner = with_ball) -> None:
        self._random = np.random.default_rng(seed)
        self._planners = (chase, guard, without_ball, handler)

    def __call__(self, rows: Rows, masks: Masks, previous: Actions) -> Actions:
        parts = rows[:, _PART_COLUMNS] @ _PART_WEIGHTS
        actions = np.zeros(len(rows), np.int64)
        for part, planner in enumerate(self._planners):
            players = np.flatnonzero(parts == part)
            if len(players):
                scene = Scene(rows[players], self._random)
                actions[players] = carry_out(planner(scene), scene, masks[players], self._random)
        return actions
