"""The competition's files: labels and submission.json, A-board input and B-board input."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import FailFast, TypeAdapter
from typing_extensions import TypedDict

from leitai.webnav.jsonfile import load, save, validate

COMPETITION_DAY = date(2023, 3, 15)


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
    today: date | None = None
    """The day from which a recording's relative dates count. The competition's files leave it out."""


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


_Labelled = TypedDict(
    "_Labelled", {"instruction": str, "key-value": Annotated[dict[str, _Entry], FailFast()]}
)
_Slotted = TypedDict("_Slotted", {"instruction": str, "key-value": dict[str, Slot]})


class _LabelPage(TypedDict):
    page_source: str
    instruction_detail: Annotated[list[_Labelled], FailFast()]
    today: NotRequired[date]


class _PageA(TypedDict):
    page_source: str
    instruction_detail: list[_Slotted]


class _PageB(TypedDict):
    page_source: str
    node_name: list[str]
    instruction: list[str]
    node_map: NotRequired[dict[str, str]]


_LABELS = TypeAdapter[list[_LabelPage]](Annotated[list[_LabelPage], FailFast()])
_BOARD_A = TypeAdapter(list[_PageA])
_BOARD_B = TypeAdapter(list[_PageB])


def read_labels(path: Path) -> list[SiteLabels]:
    """Read labels or a submission: a JSON file, or a ZIP or folder that holds submission.json."""
    return [_site_labels(page) for page in validate(_LABELS, load(path), path)]


def read_board(path: Path) -> list[BoardA] | list[BoardB]:
    """Read A-board or B-board input, whichever the file holds."""
    document = load(path)
    if isinstance(document, list) and any(
        isinstance(page, dict) and "node_name" in page for page in document
    ):
        return [_board_b(page) for page in validate(_BOARD_B, document, path)]
    return [_board_a(page) for page in validate(_BOARD_A, document, path)]


def write_labels(path: Path, sites: Iterable[SiteLabels]) -> None:
    """Write labels or a submission. A path ending in .zip gets a ZIP that holds submission.json."""
    save(path, [_labels_as_json(site) for site in sites])


def write_board(path: Path, sites: Iterable[BoardA | BoardB]) -> None:
    save(path, [_board_as_json(site) for site in sites])


def label_as_json(label: Label) -> dict[str, Any]:
    entries = {
        step.key: {"dom_type": step.type.value, "value": step.value, "action": step.action.value}
        for step in label.operations
    }
    return {"instruction": label.instruction, "key-value": entries}


def _site_labels(page: _LabelPage) -> SiteLabels:
    return SiteLabels(page["page_source"], tuple(map(_label, page["instruction_detail"])), page.get("today"))


def _labels_as_json(site: SiteLabels) -> dict[str, Any]:
    dated = {"today": site.today.isoformat()} if site.today else {}
    return {"page_source": site.site, **dated, "instruction_detail": list(map(label_as_json, site.labels))}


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
    """Instructions keep their spaces, since an answer is found by its exact instruction."""
    names = tuple(name.strip() for name in page["node_name"])
    keys = {name.strip(): key.strip() for name, key in page.get("node_map", {}).items()}
    return BoardB(page["page_source"], names, tuple(page["instruction"]), keys)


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
