"""Runs in an agent's sandbox: speaks to the entry as the original competition's ladder did."""

import importlib
import os
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The judge copies the kit's fields.py beside this file.
FIELDS = Path(__file__).resolve().with_name("fields.py")

# For each player: his infos, his observation as float32, and a byte for each action of his mask.
View = dict[int, tuple[dict[str, Any], bytes, bytes]]


def whole_number(value: Any) -> int | None:
    """Agents return ints, floats, strings, NumPy scalars, and arrays or tensors of one element."""
    try:
        return int(value.item() if hasattr(value, "item") else value)
    except (TypeError, ValueError, OverflowError, RuntimeError):
        return None


def load() -> Callable[[View], dict[int | None, int | None] | None]:
    # The competition's PyTorch loaded whole pickled models. Newer ones refuse, which a sandbox need not.
    os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"
    to_state = runpy.run_path(str(FIELDS))["to_state"]
    agent = importlib.import_module("submission").CustomedAgent()

    def answer(view: View) -> dict[int | None, int | None] | None:
        items = {
            key: [infos, to_state(memoryview(row).cast("f").tolist()), list(map(float, mask))]
            for key, (infos, row, mask) in view.items()
        }
        actions = agent.act(items)
        if not hasattr(actions, "items"):
            return None
        return {whole_number(key): whole_number(action) for key, action in actions.items()}

    return answer
