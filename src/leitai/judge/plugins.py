"""Finds scorers, games and examples by name, among the entry points of all installed packages."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from leitai.errors import LeitaiError


@cache
def plugins(group: str) -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=group)}


def load_plugin(group: str, name: str, *, kind: str) -> Any:
    if name not in plugins(group):
        raise LeitaiError(
            f"There is no {kind} named {name!r}. Choose from: {', '.join(sorted(plugins(group)))}."
        )
    return plugins(group)[name].load()
