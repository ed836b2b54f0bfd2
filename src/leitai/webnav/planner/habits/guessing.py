"""Guess a node's type from its name, since the boards give none and labels may never have shown it."""

import re
from collections.abc import Sequence

from leitai.webnav.formats import NodeType, Slot
from leitai.webnav.planner import names
from leitai.webnav.planner.encoder import Encoder
from leitai.webnav.planner.habits.model import Node
from leitai.webnav.planner.lexicon import caption_tags, value_tags

SEARCH = re.compile("^.{0,2}(?:查询|搜索|检索|查找|筛选|搜一下|查一下|search)$|^(?:开始|立即)[找查搜]")
_OTHER_BUTTON = re.compile("关闭|确[认定]|取消|重置|清空|展开|收起|我?知道了|(?:高级|更多|展开).{0,2}")
_CHOICE = re.compile(r"^[\d有无非不未已]|\d|以[上下内]$")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_CLICKED = (NodeType.RADIO, NodeType.CHECKBOX, NodeType.LINK)
_ROLE_TAGS = {"origin", "destination", "lower", "upper"}


def guess_node(
    key: str, name: str, instructions: Sequence[str], known: Sequence[Node], encoder: Encoder
) -> Node:
    """A node of B-board input. `known` are those of its site that labels did show."""
    node_type = _guess_type(key, name, instructions)
    clicked = [node for node in known if node.type in _CLICKED]
    if clicked and (node_type is NodeType.RADIO or len(clicked) + 1 >= len(known)):
        vectors = encoder.embed([key, *(node.key for node in clicked)])
        alike = [value_tags(node.key) == value_tags(key) for node in clicked]
        node_type = clicked[int((vectors[1:] @ vectors[0] + alike).argmax())].type
    if node_type is NodeType.DROPDOWN and (sides := _sides(key, instructions)):
        return Node(key=key, type=node_type, options=tuple((text,) for text in (*sides, "不限")))
    return Node(key=key, type=node_type, name=name * (name != key), multiple=not key[-1].isdigit())


def _sides(caption: str, instructions: Sequence[str]) -> list[str]:
    """The options such as 有专利 and 无专利 that instructions show for a caption."""
    pattern = re.compile(f"(?:(?<=[,，])[有是]|[无非]){re.escape(caption)}")
    return sorted({side for text in instructions for side in pattern.findall(text)})


def _guess_type(key: str, name: str, instructions: Sequence[str]) -> NodeType:
    caption, tags = names.plain(key), set(caption_tags(names.plain(name))) - _ROLE_TAGS
    if (SEARCH.search(caption) and not caption.startswith(("全文", "关键"))) or _OTHER_BUTTON.fullmatch(
        caption
    ):
        return NodeType.BUTTON
    said = [text for text in instructions if caption in text]
    introduced = any(re.search(f"{re.escape(caption)}[为是:：]", text) for text in said)
    if "time" in tags and not _CHOICE.search(caption):
        return NodeType.DATE
    if "输入" in name:
        return NodeType.TEXT
    if "sort" in tags or _sides(caption, said):
        return NodeType.DROPDOWN
    is_a_value = _CHOICE.search(caption) or (
        len(caption) > 2 and "place" in value_tags(caption) and (said or caption[-1] == "省")
    )
    if not introduced and (is_a_value or (said and not tags) or (said and key != caption)):
        return NodeType.RADIO
    return NodeType.TEXT if tags else NodeType.DROPDOWN if introduced else NodeType.RADIO


def guess_slot_node(key: str, slot: Slot, instruction: str) -> Node:
    """A node of A-board input, whose slot tells more."""
    node_type = _guess_type(key, key, [instruction])
    if isinstance(slot, list):
        node_type = NodeType.DROPDOWN
    elif not slot:
        node_type = node_type if node_type is NodeType.BUTTON else NodeType.RADIO
    elif _ISO_DAY.fullmatch(slot):
        node_type = NodeType.DATE
    elif node_type is not NodeType.DROPDOWN:
        node_type = NodeType.DROPDOWN if node_type is NodeType.RADIO else NodeType.TEXT
    return Node(key=key, type=node_type)
