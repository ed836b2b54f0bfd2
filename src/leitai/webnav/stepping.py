"""Operates a page one click or one text at a time, at the grain of the competition's labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from leitai.webnav.controls import Control, Kind, Option, OptionPath, Purpose, Step
from leitai.webnav.formats import Action, NodeType
from leitai.webnav.page import ActionError, Form

LISTS = (Kind.SELECT, Kind.TREE)
BOXES = (Kind.TEXT, Kind.DATE)
PRESSED_BY_READING = (Purpose.UNFOLD, Purpose.DISMISS)


@dataclass(frozen=True)
class Node:
    """A control, or one option of the list that is open."""

    control: Control
    type: NodeType
    key: str
    group: str
    value: str = ""
    checked: bool = False
    path: OptionPath = ()
    is_branch: bool = False


class Stepper:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._open_list = ""
        self._open_branches: set[OptionPath] = set()
        self._chosen: dict[str, tuple[OptionPath, ...]] = {}
        self.nodes: list[Node] = []
        self._read()

    def act(self, action: Action, place: int, text: str) -> None:
        """Raises `ActionError` when there is no such node, or it does not take the action."""
        if not 0 <= place < len(self.nodes):
            raise ActionError(f"There is no node {place}: the page has {len(self.nodes)}.")
        node = self.nodes[place]
        if action is Action.TYPE and node.control.kind not in BOXES:
            raise ActionError(f"{node.key} is a {node.type}, which takes no text.")
        try:
            if node.path:
                self._click_option(node)
            else:
                self._work(node.control, text if action is Action.TYPE else None)
        finally:
            self._read()

    def _work(self, control: Control, text: str | None) -> None:
        was_open, self._open_list = self._open_list == control.id, ""
        if text is not None:
            self._form.apply(Step(control, text=text))
        elif control.kind in LISTS and not was_open:
            self._open_list, self._open_branches = control.id, set()
            # What it offers may depend on a choice made since it was last read.
            self._form.reading.forget_options([control])
        elif control.kind not in (*LISTS, *BOXES):
            self._form.apply(Step(control, checked=not (control.kind is Kind.CHECKBOX and control.checked)))

    def _click_option(self, node: Node) -> None:
        control = node.control
        if node.is_branch:
            self._open_branches ^= {node.path}
            return
        others = [path for path in self._chosen_in(control) if path != node.path] if control.multiple else []
        wanted = tuple(others if control.multiple and node.checked else [*others, node.path])
        self._open_list = control.id if control.multiple else ""
        self._form.apply(Step(control, options=wanted))
        self._chosen[control.id] = wanted
        self._form.await_answer(control)

    def _chosen_in(self, control: Control) -> tuple[OptionPath, ...]:
        # The page may have emptied it since, by a reset or through its parent.
        return self._chosen.get(control.id, ()) if control.value else ()

    def _read(self) -> None:
        self.nodes = []
        for control in self._form.read(thorough=True):
            if control.purpose not in PRESSED_BY_READING:
                node_type = NodeType(control.kind.value)
                self.nodes.append(
                    Node(control, node_type, control.key, control.group, control.value, control.checked)
                )
            if control.id == self._open_list:
                self.nodes += self._options(control, control.options, ())

    def _options(self, control: Control, options: Sequence[Option], ancestors: OptionPath) -> Iterator[Node]:
        node_type = NodeType.TREE_OPTION if control.kind is Kind.TREE else NodeType.OPTION
        for option in options:
            path = (*ancestors, option.text)
            checked = path in self._chosen_in(control)
            yield Node(control, node_type, option.text, control.key, "", checked, path, bool(option.children))
            if path in self._open_branches:
                yield from self._options(control, option.children, path)
