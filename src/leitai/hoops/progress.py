"""How long jobs say how far they have come."""

from collections.abc import Callable
from dataclasses import dataclass, field

Point = dict[str, float]  # one point of the training curves: `samples`, and each figure by name


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    unit: str
    figures: Point = field(default_factory=dict)


Show = Callable[[Progress], None]


def quietly(progress: Progress) -> None:
    """Show nothing."""
