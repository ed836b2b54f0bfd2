"""Runs in an agent's sandbox: speaks to the entry as the original competition's ladder did."""

import importlib
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The judge copies the kit's fields.py beside this file.
FIELDS = Path(__file__).resolve().with_name("fields.py")

View = dict[int, tuple[dict[str, Any], list[float], list[float]]]


def whole_number(value: Any) -> int | None:
    """Agents return ints, floats, strings, NumPy scalars, and arrays or tensors of one element."""
    try:
        return int(value.item() if hasattr(value, "item") else value)
    except (TypeError, ValueError, OverflowError, RuntimeError):
        return None


def load() -> Callable[[View], dict[int | None, int | None] | None]:
    to_state = runpy.run_path(str(FIELDS))["to_state"]
    agent = importlib.import_module("submission").CustomedAgent()

    def answer(view: View) -> dict[int | None, int | None] | None:
        actions = agent.act({key: [infos, to_state(row), mask] for key, (infos, row, mask) in view.items()})
        if not hasattr(actions, "items"):
            return None
        return {whole_number(key): whole_number(action) for key, action in actions.items()}

    return answer
