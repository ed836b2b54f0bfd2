"""Reads and writes a JSON file, bare or in the competition's ZIP, and says where a faulty one goes wrong."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from leitai.errors import LeitaiError
from leitai.text import CHINESE, decode

SUBMISSION_NAME = "submission.json"
MAX_FILE_MB = 64
MAX_QUOTED = 40  # characters of the file in a message
# With the other methods, `zipfile` inflates past the size that it is asked for.
SAFE_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

Shape = TypeVar("Shape")


class FormatError(LeitaiError):
    """A file is not in the competition's format. The text gives the place of the fault."""


def load(path: Path) -> object:
    """Read a JSON file, or the submission.json in a ZIP or a folder."""
    text = decode(_content(path), CHINESE)
    if text is None:
        raise FormatError(f"{path.name} is not text. Save it as JSON in UTF-8.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        found = error.doc[error.pos : error.pos + MAX_QUOTED].partition("\n")[0]
        where = f"where it has {found!r}" if error.pos < len(error.doc) else "where it ends"
        raise FormatError(f"{path.name} is not valid JSON at {place}, {where}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise FormatError(f"{path.name} nests too deeply or holds a number that is too long.") from None


def validate(shape: TypeAdapter[Shape], document: object, path: Path) -> Shape:
    try:
        return shape.validate_python(document)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = "This is missing" if fault["type"] == "missing" else fault["msg"]
        raise FormatError(f"{path.name}, at {_place(fault['loc'])}: {problem}.") from None


def save(path: Path, document: object) -> None:
    """A path that ends in .zip gets a ZIP that holds submission.json."""
    content = json.dumps(document, ensure_ascii=False, indent=1).encode() + b"\n"
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(SUBMISSION_NAME, content)
    else:
        path.write_bytes(content)


def _content(path: Path) -> bytes:
    limit = MAX_FILE_MB * 2**20
    if path.is_dir():
        path /= SUBMISSION_NAME
    if path.suffix.lower() == ".zip":
        content = _unzip(path, limit + 1)
    else:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    if len(content) > limit:
        raise FormatError(f"{path.name} holds more than {MAX_FILE_MB} MB of JSON. Split it by site.")
    return content


def _unzip(path: Path, most_bytes: int) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive:
            found = [
                one
                for one in archive.infolist()
                if PureWindowsPath(one.filename).name.lower() == SUBMISSION_NAME
            ]
            if len(found) != 1:
                raise FormatError(f"{path.name} must hold one {SUBMISSION_NAME}, but holds {len(found)}.")
            if found[0].compress_type not in SAFE_COMPRESSION:
                raise FormatError(f"{path.name} is compressed in an unusual way. Make a standard ZIP.")
            with archive.open(found[0]) as file:
                return file.read(most_bytes)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise FormatError(f"{path.name} is damaged or encrypted. Zip {SUBMISSION_NAME} again.") from None


def _place(steps: Sequence[int | str]) -> str:
    """Spell a place in a document as the subscripts that reach it."""
    short = (step[:MAX_QUOTED] if isinstance(step, str) else step for step in steps)
    return "".join(f"[{json.dumps(step, ensure_ascii=False)}]" for step in short) or "the top level"
