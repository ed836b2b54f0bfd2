"""Runs in the entrant's sandbox, without Leitai: calls one function and writes down what it returned.

The entrant's code shares this process and can forge all of that, so nothing here enforces a rule.
"""

import contextlib
import importlib
import inspect
import json
import os
import sys
from collections.abc import Callable
from numbers import Real
from pathlib import Path
from typing import Any

HOME = Path(__file__).resolve().parent
VALUE = HOME / "report" / "value"

Outcome = dict[str, Any]


def write_path(value: Any, request: Outcome) -> Outcome:
    if not isinstance(value, str | os.PathLike):
        return {"status": "wrong type"}
    path = Path(os.path.normpath(Path(os.fsdecode(value)).absolute()))
    folder = HOME.parent / request["paths"][request["returns"]["inside"]]
    return {"path": (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()}


def cell_text(cell: Any) -> str:
    """2.0 is written as 2, since pandas turns whole numbers into floats at many steps."""
    whole = isinstance(cell, Real) and not isinstance(cell, int) and float(cell).is_integer()
    return str(int(cell) if whole else cell)


def write_table(value: Any, request: Outcome) -> Outcome:
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(value, pandas.DataFrame):
        return {"status": "wrong type"}
    with VALUE.open("w", encoding="utf-8") as file:
        for row in value.itertuples(index=False, name=None):
            cells = ["" if pandas.isna(cell) is True else cell_text(cell) for cell in row]
            file.write(f"{json.dumps(cells)}\n")
    return {"columns": [str(column) for column in value.columns]}


def write_array(value: Any, request: Outcome) -> Outcome:
    numpy = sys.modules.get("numpy")
    if numpy is None or not isinstance(value, numpy.ndarray) or value.dtype.hasobject:
        return {"status": "wrong type"}
    with VALUE.open("wb") as file:
        numpy.save(file, value, allow_pickle=False)
    return {}


def write_json(value: Any, request: Outcome) -> Outcome:
    try:
        VALUE.write_bytes(json.dumps(value, allow_nan=False, default=lambda array: array.tolist()).encode())
    except (AttributeError, TypeError, ValueError):
        return {"status": "wrong type"}
    return {}


WRITERS: dict[str, Callable[[Any, Outcome], Outcome]] = {
    "manifest": write_path,
    "table": write_table,
    "array": write_array,
    "json": write_json,
}


def call(request: Outcome) -> Outcome:
    sys.path[0] = str(HOME.parent)
    module = importlib.import_module(request["module"].removesuffix(".py"))
    # Later functions too, so that a misspelt name shows before the training and not after it.
    for name, parameters in request["signatures"]:
        if not callable(getattr(module, name, None)):
            return {"status": "no function", "function": name}
        try:
            inspect.signature(getattr(module, name), follow_wrapped=False).bind(**dict.fromkeys(parameters))
        except TypeError:
            return {"status": "wrong parameters", "function": name}
    paths = {name: str(HOME.parent / path) for name, path in request["paths"].items()}
    value = getattr(module, request["function"])(**request["values"], **paths)
    written = WRITERS[request["returns"]["kind"]](value, request)
    return {"status": "returned", "type": type(value).__name__, **written}


def main() -> None:
    outcome = call(json.loads((HOME / "request.json").read_bytes()))
    VALUE.with_name("outcome.json").write_bytes(json.dumps(outcome).encode())
    with contextlib.suppress(ValueError, OSError, AttributeError):  # the entry may have closed or replaced it
        sys.stdout.flush()
    # The function has returned. A thread that it left running must not turn that into a timeout.
    os._exit(0)


if __name__ == "__main__":
    main()
