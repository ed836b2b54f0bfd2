"""Runs in the environment's sandbox: makes it, resets it, and steps it with actions that it has checked."""

import base64
import importlib
import json
import pickle
import reprlib
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces


def as_action(space: spaces.Space[Any], reply: Any) -> Any:
    """The action that a JSON value stands for. Numbers beyond a Box are clipped, as a motor saturates."""
    if isinstance(space, spaces.Dict):
        return {key: as_action(part, reply[key]) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(as_action(part, value) for part, value in zip(space, reply, strict=True))
    if isinstance(space, spaces.Box | spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary):
        numbers = np.asarray(reply, dtype=np.float64).reshape(space.shape or ())
        if not np.isfinite(numbers).all():
            raise ValueError
        if isinstance(space, spaces.Box):
            return numbers.clip(space.low, space.high).astype(space.dtype)
        whole = numbers.astype(space.dtype)
        if (whole != numbers).any():
            raise ValueError
        reply = whole.item() if isinstance(space, spaces.Discrete) else whole
    if not space.contains(reply):
        raise ValueError
    return reply


class World:
    environment: gymnasium.Env[Any, Any]

    def make(self, request: tuple[str, dict[str, Any]]) -> dict[str, Any]:
        name, options = request
        module, in_file, factory = name.partition(".py:")
        if in_file:
            self.environment = getattr(importlib.import_module(module), factory)(**options)
        else:
            self.environment = gymnasium.make(name, **options)
        return {}

    def reset(self, seed: int) -> dict[str, Any]:
        observation, _ = self.environment.reset(seed=seed)
        return {"observation": _packed(observation)}

    def step(self, reply: str) -> dict[str, Any]:
        space = self.environment.action_space
        try:
            action = as_action(space, json.loads(reply))
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            return {"refused": f"It returned {reprlib.repr(reply)}, and the action space is {space}."}
        observation, reward, terminated, truncated, _ = self.environment.step(action)
        return {
            "observation": _packed(observation),
            "reward": float(reward),
            "done": bool(terminated or truncated),
        }


def _packed(observation: object) -> str:
    return base64.b64encode(pickle.dumps(observation)).decode()


def load() -> Callable[[tuple[str, Any]], Any]:
    world = World()
    return lambda request: getattr(world, request[0])(request[1])
