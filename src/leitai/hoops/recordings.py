"""The original recording format: one player's actions and states as JSON Lines, a line every tick."""

import gzip
import json
import math
import uuid
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TextIO, cast

from pydantic_core import from_json

from leitai.errors import LeitaiError
from leitai.hoops.kit.court import ACTIONS, BASKET_Y
from leitai.hoops.kit.fields import BLOCKS, FEATURES, RECORDED_GLOBAL_BLOCK, column, to_row, to_state
from leitai.text import encoding_of

RELEASE_FOLDER = "DATA_RELEASE_0"
ROLE_BASE = 101_010_000  # plus the character's id
OPENING_BYTES = 16  # frames are ASCII, so only a byte-order mark matters

_CAN_REBOUND, _CHARACTER = column("can_rebound"), column("character_id")
_REBOUND_X, _REBOUND_Z, _REBOUND_Y = (column(f"dis_to_rebound_{axis}") for axis in "xzy")


@dataclass(frozen=True, slots=True)
class Moment:
    action: int
    row: list[float]  # as the live game gives it


def find_recordings(folder: Path) -> list[Path]:
    """Every `.json` or `.jsonl` file at or under a path, gzipped or not, whose first line is a frame."""
    if not folder.exists():
        raise LeitaiError(f"{folder} does not exist. Name a folder of recordings.")
    files = [folder] if folder.is_file() else sorted(folder.rglob("*"))
    named = (file for file in files if file.name.lower().removesuffix(".gz").endswith((".json", ".jsonl")))
    found = [
        file for file in named if file.is_file() and not file.name.startswith(".") and _is_recording(file)
    ]
    if not found:
        raise LeitaiError(
            f"{folder} holds no recordings. Those are .json or .json.gz files with one "
            '{"action": ..., "state": ...} on each line; `leitai hoops demonstrate` writes some.'
        )
    return found


def _open(path: Path) -> TextIO:
    opener: Callable[..., Any] = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rb") as file:
        encoding = encoding_of(file.read(OPENING_BYTES))
    return cast(TextIO, opener(path, "rt", encoding=encoding or "utf-8-sig"))


def _is_recording(path: Path) -> bool:
    try:
        with _open(path) as file:
            start = file.read(1 << 14)
    except (EOFError, UnicodeDecodeError, gzip.BadGzipFile, zlib.error):
        return True  # reading it will say what is wrong, which is better than passing over it in silence
    return '"action"' in start and '"state"' in start


def read_recording(path: Path) -> Iterator[Moment]:
    number = 0
    try:
        with _open(path) as file:
            for number, line in enumerate(file, 1):  # noqa: B007 - the errors below name the line
                if line.strip():
                    yield _moment(line)
    except KeyError as error:
        raise LeitaiError(f"Line {number} of {path} has no {error}. Repair or remove the file.") from None
    except (EOFError, UnicodeError, gzip.BadGzipFile, zlib.error) as error:
        raise LeitaiError(f"{path} is damaged ({error}). Repair or remove it.") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise LeitaiError(
            f"Line {number} of {path} is no frame ({error}). Repair or remove the file."
        ) from None


def _moment(line: str) -> Moment:
    frame = from_json(line)
    action, row = frame["action"], list(map(float, to_row(frame["state"])))
    if action not in range(ACTIONS):
        raise ValueError(f"action {action!r} is not one of 0 to {ACTIONS - 1}")
    if not math.isfinite(sum(row)):
        raise ValueError("a number is not finite")
    if RECORDED_GLOBAL_BLOCK in frame["state"]:
        # Recordings give the rebound spot as (dx, its height, dz); the live game as (dx, dz, distance).
        row[_REBOUND_Z], row[_REBOUND_Y] = row[_REBOUND_Y], math.hypot(row[_REBOUND_X], row[_REBOUND_Y])
    return Moment(int(action), row)


def _line_format() -> str:
    """Filling in one format string is ten times quicker than encoding 273 numbers as JSON."""
    state = to_state([math.inf] * FEATURES)
    state = {RECORDED_GLOBAL_BLOCK: state.pop(BLOCKS[0]), **state}
    return json.dumps({"action": math.inf, "state": state}).replace("Infinity", "%.6g") + "\n"


_LINE = _line_format()


def _line(action: int, row: Sequence[float]) -> str:
    values = list(row)
    values[_REBOUND_Y], values[_REBOUND_Z] = values[_REBOUND_Z], BASKET_Y if values[_CAN_REBOUND] else 0.0
    return _LINE % (action, *values)


class RecordingWriter:
    """Writes one player's game in the original's layout, a file for each round."""

    def __init__(self, folder: Path, match_id: str | None = None, *, compress: bool = False) -> None:
        self._folder = folder / RELEASE_FOLDER
        self._match_id = match_id or uuid.uuid4().hex
        self._compress = compress
        self._file: TextIO | None = None
        self._frames = 0
        self.paths: list[Path] = []

    def add(self, action: int, row: Sequence[float]) -> None:
        """`row` is what the player saw, and `action` what he did about it."""
        if self._file is None:
            self._file = self._start(ROLE_BASE + int(row[_CHARACTER]))
        self._file.write(_line(action, row))
        self._frames += 1

    def _start(self, role: int) -> TextIO:
        name = f"{role}_{self._match_id}_{len(self.paths)}_{self._frames}.json"
        path = self._folder / str(role) / (f"{name}.gz" if self._compress else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        self.paths.append(path)
        if self._compress:
            return gzip.open(path, "wt", compresslevel=2, encoding="utf-8")
        return path.open("w", encoding="utf-8")

    def end_round(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.end_round()
