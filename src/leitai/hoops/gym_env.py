"""The original competition's training environment, on the local simulator."""

from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np

from leitai.errors import LeitaiError
from leitai.hoops.kit.court import GAME_SECONDS
from leitai.hoops.match import Item, Match

ALL = "__all__"
TRUNCATION_GAP = 5  # steps between two signals under ALL

Keyed = dict[Any, Any]


class Wrapper(Protocol):
    observation_space: Any
    action_space: Any

    def states_wrapper(self, raw: dict[int, Item]) -> tuple[Keyed, Keyed]: ...

    def rewards_wrapper(self, raw: dict[int, Item]) -> Keyed: ...


class PlainWrapper:
    """The original's default: the state dict without its mask, and no reward."""

    observation_space = None
    action_space = None

    def states_wrapper(self, raw: dict[int, Item]) -> tuple[Keyed, Keyed]:
        return {key: item[1] for key, item in raw.items()}, {key: item[0] for key, item in raw.items()}

    def rewards_wrapper(self, raw: dict[int, Item]) -> Keyed:
        return dict.fromkeys(raw, 0)


class GymEnv:
    """`config` may hold `seed`, `lineup` and `seconds`. The original's own keys are ignored."""

    def __init__(self, config: Mapping[str, Any] | None = None, wrapper: Wrapper | None = None) -> None:
        self._config = dict(config or {})
        self._seeds = np.random.default_rng(self._config.get("seed"))
        self._wrapper = wrapper or PlainWrapper()
        self.observation_space = self._wrapper.observation_space
        self.action_space = self._wrapper.action_space
        self.match: Match | None = None
        self._since_truncation = 0

    def reset(self, user_name: str | None = None, render: bool = True) -> tuple[Keyed, Keyed]:
        seed = int(self._seeds.integers(2**63))
        self.match = Match(seed, self._config.get("lineup"), self._config.get("seconds", GAME_SECONDS))
        self._since_truncation = 0
        return self._wrapper.states_wrapper(self.match.items())

    def step(self, actions: Mapping[Any, Any]) -> tuple[Keyed, Keyed, Keyed, Keyed, Keyed]:
        """Gives states, rewards, dones, truncated and infos, for the four to six players who decide next."""
        if self.match is None:
            raise LeitaiError("The game has not started. Call reset() before step().")
        self.match.step(actions)
        raw = self.match.items()
        self._since_truncation += 1
        truncated: Keyed = dict.fromkeys(raw, self.match.round_over)
        truncated[ALL] = self.match.over or (
            self.match.round_over and self._since_truncation >= TRUNCATION_GAP
        )
        if truncated[ALL]:
            self._since_truncation = 0
        states, infos = self._wrapper.states_wrapper(raw)
        return states, self._wrapper.rewards_wrapper(raw), {ALL: self.match.over}, truncated, infos

    def close(self) -> None:
        self.match = None
