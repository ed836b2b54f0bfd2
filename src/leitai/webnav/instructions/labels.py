"""Writes wishes as the competition's labels and slots."""

from collections.abc import Iterator, Sequence

from leitai.webnav.formats import NodeType, Operation, Slot
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites.model import FieldKind, Site
from leitai.webnav.sites.nodes import Node, form_nodes


def demonstrate(site: Site, tab: str, names_tab: bool, wishes: Sequence[Wish]) -> tuple[Operation, ...]:
    """Every operation in an order in which they can be carried out, so with the search button last."""
    buttons, nodes = site.buttons, form_nodes(site, tab)
    unfolds = any(wish.field.folded for wish in wishes)
    first = (buttons.dismiss, tab if names_tab else "", buttons.unfold if unfolds else "")
    operations = [Operation.on(caption, NodeType.BUTTON) for caption in first if caption]
    for wish in wishes:
        operations += _operations(wish, nodes[wish.field.id])
        if wish.field.multiple and buttons.confirm:
            operations.append(Operation.on(buttons.confirm, NodeType.BUTTON))
    return (*operations, Operation.on(buttons.search, NodeType.BUTTON))


def as_labelled(demonstration: Sequence[Operation]) -> tuple[Operation, ...]:
    """A label lists its search button first, and can hold an operation only once."""
    return tuple(dict.fromkeys((demonstration[-1], *demonstration)))


def slots_for(
    site: Site, tab: str, wishes: Sequence[Wish], operations: Sequence[Operation]
) -> dict[str, Slot]:
    """A label as the A board gives it: no search button, no types, and each list's options as its value."""
    nodes = form_nodes(site, tab)
    options = (NodeType.OPTION, NodeType.TREE_OPTION)
    slots: dict[str, Slot] = {step.key: step.value for step in operations[1:] if step.type not in options}
    for wish in wishes:
        if wish.field.kind.is_list:
            slots[nodes[wish.field.id][0].key] = list(wish.values) if wish.field.multiple else wish.values[0]
    return slots


def is_unambiguous(wishes: Sequence[Wish], operations: Sequence[Operation]) -> bool:
    """Whether the label can be read back: its keys differ, and no list offers an option meant for another."""
    keys = {operation.key for operation in operations}
    options = {operation.key for operation in operations if operation.type is NodeType.OPTION}
    return len(keys) == len(operations) and all(
        options.intersection(option.text for option in wish.field.options) == set(wish.values)
        for wish in wishes
        if wish.field.kind is FieldKind.DROPDOWN
    )


def _operations(wish: Wish, nodes: Sequence[Node]) -> Iterator[Operation]:
    kind = wish.field.kind
    if kind.is_row:
        yield from (Operation.on(node.key, node.type) for node in nodes if node.caption in wish.values)
    elif kind is FieldKind.DROPDOWN:
        yield Operation.on(nodes[0].key, NodeType.DROPDOWN)
        yield from (Operation.on(text, NodeType.OPTION) for text in wish.values)
    elif kind is FieldKind.TREE:
        (leaf,) = wish.choices
        yield Operation.on(nodes[0].key, NodeType.TREE)
        yield from (Operation.on(text, NodeType.TREE_OPTION) for text in (*leaf.ancestors, leaf.text))
    else:
        boxes = zip(nodes, wish.values, strict=True)
        yield from (Operation.on(node.key, node.type, value) for node, value in boxes if value)
