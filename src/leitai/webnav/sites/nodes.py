"""The nodes of a site's form, named as the competition's labels name them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from leitai.webnav.formats import NodeType
from leitai.webnav.sites.model import Field, FieldKind, Site

NODE_TYPES = {
    FieldKind.TEXT: NodeType.TEXT,
    FieldKind.NUMBER: NodeType.TEXT,
    FieldKind.NUMBERS: NodeType.TEXT,
    FieldKind.DATE: NodeType.DATE,
    FieldKind.DATES: NodeType.DATE,
    FieldKind.MOMENT: NodeType.DATE,
    FieldKind.DROPDOWN: NodeType.DROPDOWN,
    FieldKind.TREE: NodeType.TREE,
    FieldKind.RADIO: NodeType.RADIO,
    FieldKind.CHECKBOX: NodeType.CHECKBOX,
    FieldKind.LINKS: NodeType.LINK,
}
RANGE_ENDS = {FieldKind.DATES: ("起始", "截止"), FieldKind.NUMBERS: ("最低", "最高")}


@dataclass(frozen=True)
class Node:
    field: Field
    position: int
    """Which of the field's boxes, radios, checkboxes or links it is."""
    caption: str
    key: str
    """The caption, numbered when several nodes share it."""

    @property
    def type(self) -> NodeType:
        return NODE_TYPES[self.field.kind]

    @property
    def board_name(self) -> str:
        """What the B board calls it: a name that makes sense without the page."""
        field = self.field
        if self.key == self.caption:
            return self.key
        if field.kind.is_range:
            return RANGE_ENDS[field.kind][self.position] + field.caption
        if field.kind.is_row:
            return field.caption + self.caption
        return field.names[0]


def form_nodes(site: Site, tab: str) -> dict[str, list[Node]]:
    """The nodes that a tab shows once it is unfolded, by field id, in the page's order."""
    nodes = [node for field in site.fields_of(tab) for node in _unnumbered(field)]
    totals = Counter(node.caption for node in nodes)
    seen: Counter[str] = Counter()
    by_field: dict[str, list[Node]] = {}
    for node in nodes:
        seen[node.caption] += 1
        key = f"{node.caption}_{seen[node.caption]}" if totals[node.caption] > 1 else node.caption
        by_field.setdefault(node.field.id, []).append(replace(node, key=key))
    return by_field


def _unnumbered(field: Field) -> Iterator[Node]:
    if field.kind.is_row:
        captions = [option.text for option in field.options]
    elif field.caption:
        captions = [field.caption] * (2 if field.kind.is_range else 1)
    else:
        captions = list(field.placeholders)
    return (Node(field, position, caption, caption) for position, caption in enumerate(captions))
