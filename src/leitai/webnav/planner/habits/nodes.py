"""A site's nodes as its labels show them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from leitai.webnav.controls import OptionPath
from leitai.webnav.formats import Label, NodeType
from leitai.webnav.planner.habits.entries import OPTION_TYPES
from leitai.webnav.planner.habits.model import Entry, Node
from leitai.webnav.planner.habits.spelling import learn_spelling


def nodes_of(labels: Sequence[Label], entries: Sequence[Sequence[Entry]]) -> list[Node]:
    types: dict[str, Counter[NodeType]] = defaultdict(Counter)
    uses: dict[str, list[tuple[str, list[Entry]]]] = defaultdict(list)
    for label, own in zip(labels, entries, strict=True):
        for step in label.operations:
            if step.type not in OPTION_TYPES.values():
                types[step.key][step.type] += 1
                uses[step.key].append((label.instruction, [entry for entry in own if entry.key == step.key]))
    return [_node(key, types[key].most_common(1)[0][0], own, len(labels)) for key, own in uses.items()]


def _node(key: str, node_type: NodeType, uses: Sequence[tuple[str, list[Entry]]], label_count: int) -> Node:
    named = sum(key in instruction for instruction, _ in uses)
    return Node(
        key=key,
        type=node_type,
        tab=node_type is NodeType.BUTTON and len(uses) < label_count and 2 * named > len(uses),
        multiple=any(len(own) > 1 for _, own in uses),
        options=tuple(
            dict.fromkeys(entry.path for _, own in uses for entry in own if entry.path and all(entry.path))
        ),
        spelling=learn_spelling([(text, entry.text) for text, own in uses for entry in own if entry.text]),
    )


def twins(entries: Sequence[Sequence[Entry]]) -> dict[str, str]:
    """Dropdowns 名_2 that only ever add to 名_1 from the same options, each with its 名_1."""
    options: dict[str, set[OptionPath]] = defaultdict(set)
    for entry in (entry for own in entries for entry in own if entry.path):
        options[entry.key].add(entry.path)
    pairs = {key: f"{key[:-1]}1" for key in options if key.endswith("_2")}
    used = [{entry.key for entry in own} for own in entries]
    return {
        second: first
        for second, first in pairs.items()
        if len(options[second] & options.get(first, set())) > 1
        and all(first in keys for keys in used if second in keys)
    }
