"""Half-court 3v3 basketball: the simulator, its environments, the agents and their training."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leitai.hoops.courts import Courts

__all__ = ["Courts"]


def __getattr__(name: str) -> object:
    # Importing Numba takes half a second, which the viewer and the entry kit have no use for.
    if name == "Courts":
        from leitai.hoops.courts import Courts

        return Courts
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
