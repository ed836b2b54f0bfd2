"""Between a page's controls and the competition's labels: a label as a plan, and steps as a label."""

import re
from collections.abc import Iterator, Sequence

from leitai.webnav.controls import Control, Kind, OptionPath, Plan, Purpose, Step
from leitai.webnav.formats import NodeType, Operation
from leitai.webnav.page.options import plain

OPTIONS = (NodeType.OPTION, NodeType.TREE_OPTION)
# A page does not say whether a box is for a date or whether a chip is a radio, so labels and readings differ.
FAMILIES = (
    {NodeType.TEXT, NodeType.DATE, NodeType.DROPDOWN, NodeType.TREE},
    {NodeType.RADIO, NodeType.CHECKBOX, NodeType.BUTTON, NodeType.LINK},
)
DONE_BY_READING = re.compile(r"关闭|确[认定]|完成|高级|展开|更多|知道了|×")
_NUMBERED = re.compile(r"(.*)_(\d+)")


def operations_of(step: Step) -> Iterator[Operation]:
    """A dropdown is its box and its options, and a tree's leaf comes with every ancestor."""
    node_type = NodeType(step.control.kind.value)
    yield Operation.on(step.control.key, node_type, step.text)
    option_type = NodeType.TREE_OPTION if node_type is NodeType.TREE else NodeType.OPTION
    for path in step.options:
        yield from (Operation.on(text, option_type) for text in path)


class LabelPlanning:
    """Plans a label's operations, which may come in any order and name nodes that appear only later."""

    def __init__(self, operations: Sequence[Operation]) -> None:
        self.operations = [operation for operation in operations if operation.key]
        self.options = [plain(operation.key) for operation in self.operations if operation.type in OPTIONS]
        self._was_checked: dict[str, bool] = {}

    def __call__(self, controls: Sequence[Control]) -> Plan:
        nodes = [operation for operation in self.operations if operation.type not in OPTIONS]
        found = {operation: _control_for(operation, controls) for operation in nodes}
        steps = [
            step
            for operation, control in found.items()
            if control and (step := self._step(operation, control))
        ]
        reached = {step.source for step in steps}
        chosen = {plain(text) for step in steps for path in step.options for text in path}
        leftover = [
            operation.key
            for operation in self.operations
            if not (plain(operation.key) in chosen if operation.type in OPTIONS else operation.key in reached)
            and not (operation.type is NodeType.BUTTON and DONE_BY_READING.search(operation.key))
        ]
        return Plan(tuple(steps), tuple(leftover))

    def _step(self, operation: Operation, control: Control) -> Step | None:
        if control.kind in (Kind.SELECT, Kind.TREE):
            paths = (
                _spelled_paths(control, operation.value)
                if operation.value
                else self._paths(operation, control)
            )
            return Step(control, options=paths, source=operation.key) if paths else None
        if operation.type in (NodeType.DROPDOWN, NodeType.TREE):
            following = self._following(operation)
            return Step(control, text=following[0], source=operation.key) if following else None
        if (
            control.purpose is Purpose.COMMIT
            and operation is not self.operations[0]
            and DONE_BY_READING.search(operation.key)
        ):
            return None
        # A label holds clicks, and a click on a ticked box clears it.
        was_checked = control.kind is Kind.CHECKBOX and self._was_checked.setdefault(
            control.id, control.checked
        )
        return Step(control, text=operation.value, checked=not was_checked, source=operation.key)

    def _following(self, box: Operation) -> list[str]:
        after = self.operations[self.operations.index(box) + 1 :]
        count = next((at for at, operation in enumerate(after) if operation.type not in OPTIONS), len(after))
        return [operation.key for operation in after[:count]]

    def _paths(self, box: Operation, control: Control) -> tuple[OptionPath, ...]:
        """The options that follow the box in the label, or else any of the label's that the box offers."""
        following = self._following(box)
        offered = [
            path for path in control.option_paths() if all(plain(text) in self.options for text in path)
        ]
        leaves = [path for path in offered if not any(other[:-1] == path for other in offered)]
        own = [path for path in leaves if plain(path[-1]) in map(plain, following)]
        if not own and following and control.searchable and not control.options:
            return tuple((text,) for text in following)
        if control.multiple:
            owned = {
                plain(text) for other in self._boxes() if other is not box for text in self._following(other)
            }
            return tuple(
                own + [path for path in leaves if path not in own and plain(path[-1]) not in owned] or leaves
            )
        return tuple(own or sorted(leaves, key=self._is_taken)[:1])

    def _boxes(self) -> list[Operation]:
        return [
            operation for operation in self.operations if operation.type in (NodeType.DROPDOWN, NodeType.TREE)
        ]

    def _is_taken(self, path: OptionPath) -> tuple[bool, int]:
        """Equal options collapse into one key, and that is mostly 不限 or 全部, or 是 and 有."""
        taken = any(plain(path[-1]) in map(plain, self._following(box)) for box in self._boxes())
        return taken, self.options.index(plain(path[-1]))


def _spelled_paths(control: Control, value: str) -> tuple[OptionPath, ...]:
    """Some labels type into a list: 浙江省/嘉兴市."""
    return (tuple(re.split(r"[/-]", value)) if control.kind is Kind.TREE else (value,),)


def _control_for(operation: Operation, controls: Sequence[Control]) -> Control | None:
    family = next(family for family in FAMILIES if operation.type in family)
    akin = [control for control in controls if NodeType(control.kind.value) in family]
    akin.sort(key=lambda control: control.kind.value != operation.type.value)
    key = plain(operation.key)
    if same := [control for control in akin if plain(control.key) == key]:
        return same[0]
    numbered = _NUMBERED.fullmatch(key)
    name, place = (numbered[1], int(numbered[2])) if numbered else (key, 1)
    for wanted, at in ((key, 1), (name, place)):
        named = [c for c in controls if c in akin and wanted in (plain(c.caption), plain(c.placeholder))]
        inputs = [control for control in named if control.kind.value == operation.type.value] or named
        if len(inputs) >= at:
            return inputs[at - 1]
    return None
