"""A site's nodes as the controls of a form, with the options that labels did not show but suggest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from leitai.webnav.controls import Control, Kind, Option, OptionPath, Purpose
from leitai.webnav.formats import NodeType
from leitai.webnav.planner import names
from leitai.webnav.planner.habits.entries import OPTION_TYPES
from leitai.webnav.planner.habits.model import Node
from leitai.webnav.planner.lexicon import caption_tags

BOXES = (NodeType.TEXT, NodeType.DATE)
_OPPOSITES = {"有": "无", "无": "有", "是": "非", "非": "是", "已": "未", "未": "已"}
_FEWEST_OF_A_PATTERN = 3
_ORDERED_TAGS = {"time", "money", "age", "count", "area", "mass"}


def controls_of(nodes: Sequence[Node], *, complete: bool = False) -> list[Control]:
    """Unless its options are `complete`, a dropdown also takes ones that no label showed."""
    seconds = {node.twin for node in nodes}
    controls = {node.key: _control(node) for node in nodes if node.key not in seconds}
    if not complete:
        controls |= _opened([node for node in nodes if node.type in OPTION_TYPES and node.key in controls])
    for lower, upper in _ranges([node for node in nodes if node.type in BOXES]):
        controls[lower] = replace(controls[lower], range_end=upper)
        controls[upper] = replace(controls[upper], range_start=lower)
    return list(controls.values())


def opposite(text: str) -> str:
    """无专利 for 有专利. A text that has no such opposite is its own."""
    return _OPPOSITES.get(text[:1], text[:1]) + text[1:]


def option_tree(paths: Iterable[OptionPath]) -> tuple[Option, ...]:
    children: dict[str, list[OptionPath]] = defaultdict(list)
    for text, *rest in paths:
        children[text] += [tuple(rest)] if rest else []
    return tuple(Option(text, option_tree(below)) for text, below in children.items())


def _control(node: Node) -> Control:
    caption = names.unnumbered(node.key)
    control = Control(node.key, Kind(node.type), caption, node.key, placeholder=node.name)
    if node.type in OPTION_TYPES:
        return replace(control, options=option_tree(node.options), multiple=node.multiple)
    if node.type is NodeType.BUTTON:
        return replace(control, purpose=Purpose.TAB if node.tab else Purpose.OTHER)
    if node.type in BOXES:
        return control
    return replace(control, group=node.name.replace(caption, ""), group_id=node.key, placeholder="")


def _opened(dropdowns: Sequence[Node]) -> dict[str, Control]:
    """Rows of 有…, 无… and 不限 are alike, so some show the options of the rest. Other rows take any text."""
    unfiltered = Counter(path for node in dropdowns for path in node.options if names.is_any(path[-1]))
    usual = [path for path, _ in unfiltered.most_common(1)]
    prefixes = Counter(path[0][0] for node in dropdowns for path in node.options if path[0][1:] == node.key)
    patterned = prefixes.total() >= _FEWEST_OF_A_PATTERN
    controls = {}
    for node in dropdowns:
        own = [path[-1] for path in node.options if path not in unfiltered]
        paths = [*node.options, *(usual if unfiltered.keys().isdisjoint(node.options) else ())]
        two_sided = patterned and not node.multiple and any(opposite(text) != text for text in own)
        two_sided = two_sided and len({text[1:] if opposite(text) != text else text for text in own}) <= 2
        if two_sided:
            paths += [(opposite(text),) for text in own if text[1:] not in own]
        elif patterned and not own and node.type is NodeType.DROPDOWN:
            paths += [
                (prefix + node.key,)
                for prefix in _OPPOSITES
                if prefixes[prefix] or prefixes[opposite(prefix)]
            ]
        controls[node.key] = replace(_control(node), options=option_tree(paths), searchable=not two_sided)
    return controls


def _ranges(boxes: Sequence[Node]) -> list[tuple[str, str]]:
    ends: dict[str, dict[str, str]] = defaultdict(dict)
    for box in boxes:
        tags = caption_tags(names.plain(box.name or box.key))
        numbered = box.type is NodeType.DATE or not _ORDERED_TAGS.isdisjoint(tags)
        for end, number in (("lower", "_1"), ("upper", "_2")):
            if end in tags or (numbered and box.key.endswith(number)):
                ends[names.range_stem(box.key)][end] = box.key
    return [(pair["lower"], pair["upper"]) for pair in ends.values() if len(set(pair.values())) == 2]
