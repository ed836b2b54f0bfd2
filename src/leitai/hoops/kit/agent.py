"""The bridge from the original interface, a dict of dicts for each player, to a policy over rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .court import IDLE
from .fields import to_row

Rows = NDArray[np.float32]
Masks = NDArray[np.bool_]
Actions = NDArray[np.int64]
# Observations [n, 273], masks [n, 52] and each player's previous action [n] give the next actions [n].
Policy = Callable[[Rows, Masks, Actions], Actions]
Key = TypeVar("Key")


class Agent:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._previous: dict[Any, int] = {}

    def act(self, state_infos: Mapping[Key, Sequence[Any]]) -> dict[Key, int]:
        if not state_infos:
            return {}
        rows = np.array([to_row(state) for _, state, _ in state_infos.values()], np.float32)
        masks = np.array([mask for _, _, mask in state_infos.values()], np.bool_)
        previous = np.array([self._previous.get(key, IDLE) for key in state_infos], np.int64)
        actions = dict(zip(state_infos, self._policy(rows, masks, previous).tolist(), strict=True))
        self._previous.update(actions)
        return actions


class RandomPolicy:
    """Any legal action, each as likely as the next."""

    def __init__(self, seed: int = 0) -> None:
        self._random = np.random.default_rng(seed)

    def __call__(self, rows: Rows, masks: Masks, previous: Actions) -> Actions:
        actions: Actions = (self._random.random(masks.shape, np.float32) + masks).argmax(axis=1)
        return actions
