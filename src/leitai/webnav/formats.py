"""The competition's files: labels and submission.json, A-board input and B-board input."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from pathlib import Path, PurePosixPath
from typing import Any, NotRequired, TypeVar

from charset_normalizer import from_bytes
from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from leitai.errors import LeitaiError

COMPETITION_DAY = date(2023, 3, 15)
SUBMISSION_NAME = "submission.json"
MAX_FILE_BYTES = 64 * 2**20


class FormatError(LeitaiError):
    """A file is not in the competition's format. The text gives the place of the fault."""


class Action(StrEnum):
    CLICK = "点击"
    TYPE = "输入"


class NodeType(StrEnum):
    LINK = "链接"
    TEXT = "输入框"
    DROPDOWN = "下拉框"
    OPTION = "下拉框选项"
    RADIO = "单选框"
    CHECKBOX = "复选框"
    BUTTON = "按钮"
    DATE = "日期输入框"
    TREE = "导航树下拉框"
    TREE_OPTION = "导航树下拉框选项"

    @property
    def action(self) -> Action:
        return Action.TYPE if self in (NodeType.TEXT, NodeType.DATE) else Action.CLICK


@dataclass(frozen=True, slots=True)
class Operation:
    """One entry of a label. `Operation.on` fills in the action that goes with the node's type."""

    key: str
    type: NodeType
    value: str
    action: Action

    @classmethod
    def on(cls, key: str, node_type: NodeType, value: str = "") -> "Operation":
        return cls(key, node_type, value, node_type.action)


@dataclass(frozen=True, slots=True)
class Label:
    """An instruction and the operations that carry it out, the search button first."""

    instruction: str
    operations: tuple[Operation, ...]


@dataclass(frozen=True)
class SiteLabels:
    site: str
    labels: tuple[Label, ...]


Slot = str | list[str]
"""A box's text, a dropdown's option or options, or a tree's leaf. Empty for any other node."""


@dataclass(frozen=True)
class SlottedInstruction:
    instruction: str
    slots: Mapping[str, Slot]


@dataclass(frozen=True)
class BoardA:
    """One site's A-board input: each instruction comes with its slots."""

    site: str
    instructions: tuple[SlottedInstruction, ...]


@dataclass(frozen=True)
class BoardB:
    """One site's B-board input: its nodes' names, without types or options, and bare instructions."""

    site: str
    node_names: tuple[str, ...]
    instructions: tuple[str, ...]
    node_map: Mapping[str, str] = field(default_factory=dict)


class _Entry(TypedDict):
    dom_type: NodeType
    value: str
    action: Action


_Labelled = TypedDict("_Labelled", {"instruction": str, "key-value": dict[str, _Entry]})
_Slotted = TypedDict("_Slotted", {"instruction": str, "key-value": dict[str, Slot]})


class _LabelPage(TypedDict):
    page_source: str
    instruction_detail: list[_Labelled]


class _PageA(TypedDict):
    page_source: str
    instruction_detail: list[_Slotted]


class _PageB(TypedDict):
    page_source: str
    node_name: list[str]
    instruction: list[str]
    node_map: NotRequired[dict[str, str]]


_LABELS = TypeAdapter(list[_LabelPage])
_BOARD_A = TypeAdapter(list[_PageA])
_BOARD_B = TypeAdapter(list[_PageB])
_Shape = TypeVar("_Shape")


def read_labels(path: Path) -> list[SiteLabels]:
    """Read labels or a submission: a JSON file, or a ZIP or folder that holds submission.json."""
    pages = _validate(_LABELS, _load(path), path)
    return [SiteLabels(page["page_source"], tuple(map(_label, page["instruction_detail"]))) for page in pages]


def read_board(path: Path) -> list[BoardA] | list[BoardB]:
    """Read A-board or B-board input, whichever the file holds."""
    document = _load(path)
    if isinstance(document, list) and any(
        isinstance(page, dict) and "node_name" in page for page in document
    ):
        return [_board_b(page) for page in _validate(_BOARD_B, document, path)]
    return [_board_a(page) for page in _validate(_BOARD_A, document, path)]


def write_labels(path: Path, sites: Iterable[SiteLabels]) -> None:
    """Write labels or a submission. A path ending in .zip gets a ZIP that holds submission.json."""
    pages = [
        {"page_source": site.site, "instruction_detail": [label_as_json(label) for label in site.labels]}
        for site in sites
    ]
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(SUBMISSION_NAME, _dump(pages))
    else:
        path.write_bytes(_dump(pages))


def write_board(path: Path, sites: Iterable[BoardA | BoardB]) -> None:
    path.write_bytes(_dump([_board_as_json(site) for site in sites]))


def label_as_json(label: Label) -> dict[str, Any]:
    entries = {
        step.key: {"dom_type": step.type.value, "value": step.value, "action": step.action.value}
        for step in label.operations
    }
    return {"instruction": label.instruction, "key-value": entries}


def _label(detail: _Labelled) -> Label:
    operations = (
        Operation(key, entry["dom_type"], entry["value"], entry["action"])
        for key, entry in detail["key-value"].items()
    )
    return Label(detail["instruction"], tuple(operations))


def _board_a(page: _PageA) -> BoardA:
    details = page["instruction_detail"]
    slotted = (SlottedInstruction(detail["instruction"], detail["key-value"]) for detail in details)
    return BoardA(page["page_source"], tuple(slotted))


def _board_b(page: _PageB) -> BoardB:
    names, instructions = tuple(page["node_name"]), tuple(page["instruction"])
    return BoardB(page["page_source"], names, instructions, page.get("node_map", {}))


def _board_as_json(board: BoardA | BoardB) -> dict[str, Any]:
    if isinstance(board, BoardA):
        details = [{"instruction": item.instruction, "key-value": item.slots} for item in board.instructions]
        return {"page_source": board.site, "instruction_detail": details}
    return {
        "page_source": board.site,
        "node_name": board.node_names,
        "instruction": board.instructions,
        "node_map": board.node_map,
    }


def _dump(pages: Sequence[object]) -> bytes:
    return json.dumps(pages, ensure_ascii=False, indent=1).encode() + b"\n"


def _load(path: Path) -> object:
    # Python on a Chinese Windows writes GBK unless told otherwise, and PowerShell writes UTF-16.
    text = from_bytes(_content(path), cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=100).best()
    if text is None:
        raise FormatError(f"{path.name} is not text. Save it as JSON in UTF-8.")
    try:
        return json.loads(str(text))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FormatError(f"{path.name} is not valid JSON at {place}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise FormatError(f"{path.name} nests too deeply or holds a number that is too long.") from None


def _content(path: Path) -> bytes:
    if path.is_dir():
        path /= SUBMISSION_NAME
    if zipfile.is_zipfile(path):
        content = _unzip(path)
    else:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise FormatError(f"{path.name} holds more than {MAX_FILE_BYTES // 2**20} MB of JSON.")
    return content


def _unzip(path: Path) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [
                name for name in archive.namelist() if PurePosixPath(name).name.lower() == SUBMISSION_NAME
            ]
            if len(names) != 1:
                raise FormatError(f"{path.name} must hold one {SUBMISSION_NAME}, but holds {len(names)}.")
            with archive.open(names[0]) as file:
                return file.read(MAX_FILE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise FormatError(f"{path.name} is damaged or encrypted. Zip {SUBMISSION_NAME} again.") from None


def _validate(shape: TypeAdapter[_Shape], document: object, path: Path) -> _Shape:
    try:
        return shape.validate_python(document)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = "This is missing" if fault["type"] == "missing" else fault["msg"]
        raise FormatError(f"{path.name}, at {_place(fault['loc'])}: {problem}.") from None


def _place(steps: Sequence[int | str]) -> str:
    """Spell a place in a document as the subscripts that reach it."""
    subscripts = (f"[{json.dumps(step, ensure_ascii=False)}]" for step in steps)
    return "".join(subscripts) or "the top level"
