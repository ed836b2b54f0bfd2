"""The competition's reward for one instruction, and a submission's success rates."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from leitai.webnav.formats import Label, NodeType, Operation, SiteLabels

LONG_PLAN = 5
"""From this many operations on, the competition calls a plan long."""
LENGTHS = ("1", f"2-{LONG_PLAN - 1}", f"{LONG_PLAN}+")

_BUTTON = NodeType.BUTTON  # a member is slow to look up on its enum, and this one is needed for every entry
# Labels do not mark tabs. They are the buttons that do not search, close, unfold or confirm.
_NOT_A_TAB = re.compile("关闭|知道了|确[认定]|高级|展开|更多")


@dataclass(frozen=True, slots=True)
class Mark:
    """How one instruction fared."""

    site: str
    truth: Label
    answered: bool
    success: bool
    strict: bool


@dataclass(frozen=True)
class Rates:
    instructions: int
    success_rate: float
    """From 0 to 100, as is `strict_rate`."""
    strict_rate: float

    @classmethod
    def of(cls, marks: Sequence[Mark]) -> "Rates":
        successes, strict = sum(mark.success for mark in marks), sum(mark.strict for mark in marks)
        return cls(len(marks), 100 * successes / len(marks), 100 * strict / len(marks))


@dataclass(frozen=True)
class Breakdown:
    by_site: Mapping[str, Rates]
    by_length: Mapping[str, Rates]
    """By the number of operations besides the search button."""
    by_node_type: Mapping[str, Rates]
    """An instruction counts under each type that its label has, besides the search button."""


def succeeds(predicted: Label, truth: Label, strict: bool = False) -> bool:
    """The search button is pressed, and the operations other than buttons are the label's, in any order.

    A strict success also presses the label's tabs, and no others.
    """
    search = _search_button(truth)
    if search and search not in _buttons(predicted):
        return False
    return _entries(predicted) == _entries(truth) and (not strict or _has_same_tabs(predicted, truth))


def mark(submission: Iterable[SiteLabels], labels: Iterable[SiteLabels]) -> list[Mark]:
    """One mark for each label. Answers are found by site and instruction, and the first of several counts."""
    answers: dict[tuple[str, str], Label] = {}
    for site in submission:
        for answer in site.labels:
            answers.setdefault((site.site, answer.instruction), answer)
    return [
        _mark(site.site, truth, answers.get((site.site, truth.instruction)))
        for site in labels
        for truth in site.labels
    ]


def break_down(marks: Sequence[Mark]) -> Breakdown:
    by_length, by_type = _rates(marks, _length), _rates(marks, _node_types)
    return Breakdown(
        _rates(marks, lambda one: (one.site,)),
        {length: by_length[length] for length in LENGTHS if length in by_length},
        {node_type.value: by_type[node_type] for node_type in NodeType if node_type in by_type},
    )


def _mark(site: str, truth: Label, answer: Label | None) -> Mark:
    if answer is None or not succeeds(answer, truth):
        return Mark(site, truth, answered=answer is not None, success=False, strict=False)
    return Mark(site, truth, answered=True, success=True, strict=_has_same_tabs(answer, truth))


def _buttons(label: Label) -> list[str]:
    return [step.key for step in label.operations if step.type is _BUTTON]


def _search_button(truth: Label) -> str:
    return next(iter(_buttons(truth)), "")


def _has_same_tabs(predicted: Label, truth: Label) -> bool:
    return all(_NOT_A_TAB.search(key) for key in set(_buttons(predicted)) ^ set(_buttons(truth)))


def _entries(label: Label) -> set[Operation]:
    return {step for step in label.operations if step.type is not _BUTTON}


def _besides_search(truth: Label) -> list[Operation]:
    search = _search_button(truth)
    return [step for step in truth.operations if not search or step.key != search]


def _length(one: Mark) -> tuple[str]:
    length = len(_besides_search(one.truth))
    return (LENGTHS[(length > 1) + (length >= LONG_PLAN)],)


def _node_types(one: Mark) -> set[str]:
    return {step.type for step in _besides_search(one.truth)}


def _rates(marks: Sequence[Mark], groups_of: Callable[[Mark], Iterable[str]]) -> dict[str, Rates]:
    groups = defaultdict(list)
    for one in marks:
        for group in groups_of(one):
            groups[group].append(one)
    return {group: Rates.of(members) for group, members in groups.items()}
