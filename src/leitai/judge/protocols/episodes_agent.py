"""Runs in the agent's sandbox: builds the entry's `Agent`, and hands it observations."""

import base64
import importlib
import pickle
from collections.abc import Callable
from typing import Any


def load() -> Callable[[tuple[bool, str]], Any]:
    agent = importlib.import_module("agent").Agent()

    def answer(request: tuple[bool, str]) -> Any:
        first_step, observation = request
        if first_step and hasattr(agent, "reset"):
            agent.reset()
        return agent.act(pickle.loads(base64.b64decode(observation)))

    return answer
