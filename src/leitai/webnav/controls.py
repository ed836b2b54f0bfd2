"""What crosses between a page and a planner: the controls that were read, and the steps to take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Protocol

OptionPath = tuple[str, ...]
"""An option by its text, after the texts of its ancestors. An option of a flat list has no ancestors."""


class Kind(StrEnum):
    """A control's type, by the competition's name for it."""

    LINK = "链接"
    TEXT = "输入框"
    DATE = "日期输入框"
    SELECT = "下拉框"
    TREE = "导航树下拉框"
    RADIO = "单选框"
    CHECKBOX = "复选框"
    BUTTON = "按钮"


class Purpose(StrEnum):
    """What pressing a button or a link does, as far as the page shows."""

    SEARCH = "search"  # 查询, 搜索, a magnifying glass: the only kind that finishes a run by default
    TAB = "tab"  # swaps one form for another
    UNFOLD = "unfold"  # 展开, 高级搜索
    DISMISS = "dismiss"  # closes a notice
    RESET = "reset"
    COMMIT = "commit"  # 提交, 保存, 支付, 删除: pressed only when the user names it
    OTHER = "other"


@dataclass(frozen=True)
class Option:
    """One choice of a dropdown or a tree."""

    text: str
    children: tuple["Option", ...] = ()
    folded: bool = False
    """It has children that the page shows only on request, and that were not read."""


@dataclass(frozen=True)
class Control:
    """One thing on a page that a person can operate. Each radio and each checkbox is a control."""

    id: str
    """Unique on the page, and the same at each reading for as long as the element lives."""
    kind: Kind
    caption: str
    """A box's label, or failing that its placeholder. The own text of a radio, checkbox or button."""
    key: str = ""
    """The competition's name for it: the caption, with `_1`, `_2` when several controls share it."""
    group: str = ""
    """The caption of the row that a radio or checkbox stands in, such as 性别 for 男."""
    group_id: str = ""
    """Shared by the radios, checkboxes or tabs of one group, even when it has no caption."""
    placeholder: str = ""
    unit: str = ""
    """A short text just after the box, such as 万元 or kg."""
    section: str = ""
    """The heading, legend or tab that it stands under."""

    options: tuple[Option, ...] = ()
    """Empty for a dropdown that waits for another one, or that offers options only for typed text."""
    multiple: bool = False
    searchable: bool = False
    """Typing finds options, so a step may name one that `options` lacks."""

    value: str = ""
    """What a box holds, or what a dropdown shows as chosen."""
    checked: bool = False
    """Whether a radio or checkbox is on, or a tab is the current one."""
    disabled: bool = False
    """A disabled control may come to life after another one is set."""

    range_start: str = ""
    """On the upper end of a range of dates or numbers: the id of the lower end."""
    range_end: str = ""
    """On the lower end of a range: the id of the upper end."""
    date_format: str = ""
    """What a date box takes, in `strftime` codes, where the page shows it. `%H` means a time as well."""
    numeric: bool = False
    """The box takes only a number."""
    purpose: Purpose | None = None
    """Set on buttons and links."""

    def option_paths(self) -> Iterator[OptionPath]:
        """Every option, each parent before its children."""
        return _paths(self.options, ())


def _paths(options: Sequence[Option], ancestors: OptionPath) -> Iterator[OptionPath]:
    for option in options:
        path = (*ancestors, option.text)
        yield path
        yield from _paths(option.children, path)


@dataclass(frozen=True)
class Step:
    """The state to put one control in. A button or a tab is pressed."""

    control: Control
    text: str = ""
    """For a box. A date is ISO, as `2023-03-15`, `2023-03`, `2023`, `2023-03-15 09:15:32` or `09:15:32`:
    the browser's side writes it in the page's own format."""
    options: tuple[OptionPath, ...] = ()
    """For a dropdown or a tree: all that must be chosen, and nothing else."""
    checked: bool = True
    """For a checkbox: False clears it."""
    source: str = ""
    """The words of the instruction that asked for it."""


@dataclass(frozen=True)
class Plan:
    """Steps in any order. The search button may be left out: the navigator finds it itself."""

    steps: tuple[Step, ...] = ()
    leftover: tuple[str, ...] = ()
    """Parts of the instruction that ask for something and fit no control. Any of them stops the submit."""
    doubts: tuple[str, ...] = ()
    """A sentence for each guess that is too close to call. Any of them stops the submit."""


class Planner(Protocol):
    """Maps an instruction onto controls, without touching a page and without keeping state.

    Setting one control can change the others: a province fills the list of cities, and a tab swaps the
    form. The navigator then reads the page again and asks for a new plan of the whole instruction, so a
    plan must also hold the steps whose values are in place already. Only the last plan's `leftover` counts.
    """

    def plan(self, instruction: str, controls: Sequence[Control], today: date) -> Plan: ...
