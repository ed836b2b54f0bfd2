"""Runs inside the sandbox, where Leitai is absent: loads an adapter and answers the judge's requests with it.

Usage: python harness.py ADAPTER SEED. Requests arrive as pickles, since the judge is trusted. Replies leave
as lines of JSON, since this side is not.
"""

import importlib
import json
import os
import pickle
import random
import sys
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

SEEDING_FUNCTIONS = {"numpy.random": "seed", "torch": "manual_seed"}


class SeedOnImport(MetaPathFinder):
    """Seeds a library's global generator as it is imported, so that the same game can be played twice."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in SEEDING_FUNCTIONS else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                getattr(module, SEEDING_FUNCTIONS[name])(self.seed)

            spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Take over standard input and output, so that an entry's `print` goes to the log."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def plain(value: Any) -> Any:
    """Arrays, tensors and their scalars become lists and numbers. Anything else is no action at all."""
    return value.tolist() if hasattr(value, "tolist") else None


def main() -> None:
    requests, replies = private_streams()
    adapter_name, seed = sys.argv[1], int(sys.argv[2])
    del sys.argv[1:]  # an entry may parse the command line as it is imported
    random.seed(seed)
    sys.meta_path.insert(0, SeedOnImport(seed))
    adapter = importlib.import_module(adapter_name)
    # The entry may have modules with the same names as the adapter's.
    own = Path(__file__).resolve().parent
    for path in own.glob("*.py"):
        sys.modules.pop(path.stem, None)
    os.chdir(own.parent / "entry")
    sys.path[0] = str(Path.cwd())
    answer = adapter.load()
    reply: object = "ready"
    while True:
        replies.write(json.dumps(reply, default=plain, skipkeys=True).encode() + b"\n")
        replies.flush()
        try:
            request = pickle.load(requests)
        except EOFError:
            return
        reply = answer(request)


if __name__ == "__main__":
    main()
