"""How the rules become machine code: plain functions over records whose layout a class describes."""

import typing
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# The rules allocate nothing, so they do without reference counts, and a division never raises.
# Fast-math stays off: it would let one seed play differently on two processors.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


def rule(function: Function) -> Function:
    """Let compiled code call the function."""
    register_jitable(**OPTIONS)(function)
    return function


def layout(annotation: Any) -> np.dtype[Any]:
    """The NumPy type of a number, of `Annotated[list[...], length]`, or of a class's annotated fields."""
    if typing.get_origin(annotation) is typing.Annotated:
        sequence, length = typing.get_args(annotation)
        return np.dtype((layout(typing.get_args(sequence)[0]), (length,)))
    if annotation is bool or issubclass(annotation, np.generic):
        exact: np.dtype[Any] = np.dtype(annotation)
        return exact
    if issubclass(annotation, int | float):
        return np.dtype(np.int64 if issubclass(annotation, int) else np.float64)
    fields = typing.get_type_hints(annotation, include_extras=True)
    return np.dtype([(name, layout(kind)) for name, kind in fields.items()], align=True)
