"""The game as a PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv
from pettingzoo.utils.conversions import parallel_to_aec

from leitai.errors import LeitaiError
from leitai.hoops.kit.court import ACTIONS, GAME_SECONDS, TEAM_SIZE
from leitai.hoops.kit.fields import FEATURES
from leitai.hoops.match import Match

AGENTS = tuple(f"{team}_{member}" for team in ("home", "away") for member in range(TEAM_SIZE))
BOUND = 1e6  # no observation comes near it

ByAgent = dict[str, Any]


class BasketballEnv(ParallelEnv):  # type: ignore[misc]
    """Half-court 3v3 basketball.

    Observation: `observation` is the 273 numbers of the original state, and `action_mask` the legal actions.
    Actions: 52. An illegal one does nothing. A player who sits a tick out has only 0, and carries on.
    Rewards: the points that the player's team scored in the tick, less those that it conceded.
    Episode end: all six terminate when the game clock runs out.
    Info: the original's `infos`, with events, `state_event` and `end_values`.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "leitai_hoops_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self, lineup: int | None = None, seconds: float = GAME_SECONDS, asynchronous: bool = True
    ) -> None:
        self._settings = (lineup, seconds, asynchronous)
        self._seeds = np.random.default_rng()
        self.match = Match(0, *self._settings)
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (FEATURES,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.match = Match(int(self._seeds.integers(2**63)), *self._settings)
        self.agents = list(AGENTS)
        return self._observations(), self._infos()

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            raise LeitaiError("No game is being played. Call reset() before step().")
        before = self._lead()
        self.match.step({AGENTS.index(agent): action for agent, action in actions.items()})
        gain = float(self._lead() - before)
        rewards = {agent: gain if key < TEAM_SIZE else -gain for key, agent in enumerate(AGENTS)}
        if self.match.over:
            self.agents = []
        terminated, truncated = dict.fromkeys(AGENTS, self.match.over), dict.fromkeys(AGENTS, False)
        return self._observations(), rewards, terminated, truncated, self._infos()

    def render(self) -> None:
        """There is no render mode: `match.frame()` gives what the replay viewer draws."""

    def _lead(self) -> int:
        home, away = self.match.score
        return home - away

    def _observations(self) -> ByAgent:
        masks = self.match.masks.astype(np.int8)
        return {
            agent: {"observation": self.match.observations[key], "action_mask": masks[key]}
            for key, agent in enumerate(AGENTS)
        }

    def _infos(self) -> ByAgent:
        return {agent: self.match.infos(key) for key, agent in enumerate(AGENTS)}


parallel_env = BasketballEnv


def env(lineup: int | None = None, seconds: float = GAME_SECONDS, asynchronous: bool = True) -> Any:
    """The same game, one agent at a time."""
    return parallel_to_aec(BasketballEnv(lineup, seconds, asynchronous))
