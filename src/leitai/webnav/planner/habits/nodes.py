"""A site's nodes as its labels show them, and those nodes as the controls of a form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from leitai.webnav.controls import Control, Kind, Option, OptionPath, Purpose
from leitai.webnav.formats import Label, NodeType
from leitai.webnav.planner import names
from leitai.webnav.planner.habits.entries import OPTION_TYPES
from leitai.webnav.planner.habits.model import Entry, Node
from leitai.webnav.planner.habits.spelling import learn_spelling
from leitai.webnav.planner.lexicon import caption_tags

_OWN_CAPTION = "\0"
_FEWEST_OF_A_PATTERN = 3
_BOXES = (NodeType.TEXT, NodeType.DATE)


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


def controls_of(nodes: Sequence[Node], *, complete: bool = False) -> list[Control]:
    """Unless its options are `complete`, a dropdown also takes ones that no label showed."""
    patterns = _patterns(nodes)
    controls = {node.key: _control(node, patterns, complete) for node in nodes}
    for lower, upper in _ranges([node for node in nodes if node.type in _BOXES]):
        controls[lower] = replace(controls[lower], range_end=upper)
        controls[upper] = replace(controls[upper], range_start=lower)
    return list(controls.values())


def _control(node: Node, patterns: Sequence[set[str]], complete: bool) -> Control:
    caption, kind = names.unnumbered(node.key), Kind(node.type)
    control = Control(node.key, kind, caption, node.key, placeholder=node.name)
    if node.type in OPTION_TYPES:
        own = _pattern(node)
        # Rows of 有…, 无… and 不限 are alike, so one shows the options of another.
        siblings = [pattern for pattern in patterns if pattern and own and own <= pattern]
        guessed = [(text.replace(_OWN_CAPTION, caption),) for text in sorted(set().union(*siblings))]
        options = option_tree([*node.options, *guessed])
        return replace(
            control, options=options, multiple=node.multiple, searchable=not (complete or siblings)
        )
    if node.type is NodeType.BUTTON:
        return replace(control, purpose=Purpose.TAB if node.tab else Purpose.OTHER)
    if node.type in _BOXES:
        return control
    return replace(control, group=node.name.replace(caption, ""), group_id=node.key, placeholder="")


def option_tree(paths: Iterable[OptionPath]) -> tuple[Option, ...]:
    children: dict[str, list[OptionPath]] = defaultdict(list)
    for text, *rest in paths:
        children[text] += [tuple(rest)] if rest else []
    return tuple(Option(text, option_tree(below)) for text, below in children.items())


def _pattern(node: Node) -> set[str]:
    return {path[-1].replace(node.key, _OWN_CAPTION) for path in node.options}


def _patterns(nodes: Sequence[Node]) -> list[set[str]]:
    """Sets of options that are made from their dropdown's caption, on a site that has several such."""
    made = [
        pattern
        for pattern in map(_pattern, nodes)
        if any(_OWN_CAPTION in text for text in pattern)
        and all(_OWN_CAPTION in text or names.is_any(text) for text in pattern)
    ]
    return made if len(made) >= _FEWEST_OF_A_PATTERN else []


def _ranges(boxes: Sequence[Node]) -> list[tuple[str, str]]:
    ends: dict[str, dict[str, str]] = defaultdict(dict)
    for box in boxes:
        tags = caption_tags(names.plain(box.name or box.key))
        numbered = box.type is NodeType.DATE or bool(
            {"time", "money", "age", "count", "area", "mass"}.intersection(tags)
        )
        for end, number in (("lower", "_1"), ("upper", "_2")):
            if end in tags or (numbered and box.key.endswith(number)):
                ends[names.range_stem(box.key)][end] = box.key
    return [(pair["lower"], pair["upper"]) for pair in ends.values() if len(set(pair.values())) == 2]
