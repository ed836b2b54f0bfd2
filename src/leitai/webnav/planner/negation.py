"""Whether the words around some tokens turn them down."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile

from leitai.webnav.planner.lexicon import FUNCTION_WORDS
from leitai.webnav.planner.sentence import Sentence

_PLAIN = "不没未"
# 级别, 是否, 要不要 and 未来 negate nothing.
_DO_NOT = "(?<![级类性区识特分个国组科班])别"
_TAKE_OFF = "去掉|取消|关[掉闭]"
_NEGATION = re.compile(rf"(?!未来|非常|(?<=(.))[不没]\1)[{_PLAIN}无非勿免除]|{_DO_NOT}|(?<!是)否|{_TAKE_OFF}")
_REFUSAL = re.compile(
    "[^的]{0,4}的?[^的]{0,2}"
    f"(?:(?:{_DO_NOT}|不[要看用必选勾算查显])[^的]{{0,4}}|(?:{_TAKE_OFF}|关[了上]|排除|除外)[吧了]?)"
)
_AVOIDANCE = re.compile("[忌屏避滤]")
_WAIVER = re.compile("勾|不必|不用|[不无]需|不[要强]求|免了|用不着|取消")
_OFF_BEFORE = re.compile("(?<!已)(?:关闭|禁用|停用)“?$")
_OFF_AFTER = re.compile(
    "”?(?:开关)?(?:[为是选:]|选择|设为|改为|设置为)?"
    "(?:否|关[掉闭上]?|不勾选?|不选|不要|取消(?:勾选)?)(?=[,;。 的]|$)"
)
_OUT_OF_REACH = {"stop", "then", "what"}
_REACH = 3


def is_negated(sentence: Sentence, start: int, end: int) -> bool:
    """Whether 不要, 除了 or the like governs some tokens."""
    before = start - 1
    if start and sentence.folded(before, start + 1) in FUNCTION_WORDS:
        before = -1  # The 还 of 还没审核 does not negate 没审核.
    while before > start - 3 and sentence.symbol(before) in ("quote", "is", "contains", "space"):
        before -= 1
    after = end + (sentence.symbol(end) in ("quote", "of"))
    lone = sentence.symbol(before) == "not" and sentence.tokens[before].text == "别"
    if lone and sentence.cut(before) != "between":
        before = -1  # The 别 of 席别.
    return sentence.symbol(before) == "not" or sentence.symbol(after) == "except"


def is_near_a_negation(sentence: Sentence, start: int, end: int, spelled: Collection[int]) -> bool:
    """As in 不用开处方 and 专利一件都没有. The `spelled` tokens are the page's words, such as 节假日无休."""
    return any(map(_NEGATION.search, _beside(sentence, start, end, spelled)))


def is_waived(sentence: Sentence, start: int, end: int) -> bool:
    """As in 不必含早, which does not ask for the opposite."""
    return any(map(_WAIVER.search, _beside(sentence, start, end)))


def is_switched_off(sentence: Sentence, start: int, end: int) -> bool:
    before, after = sentence.folded(0, start), sentence.folded(end, len(sentence))
    return bool(_OFF_BEFORE.search(before) or _OFF_AFTER.match(after))


def negates(sentence: Sentence, index: int) -> bool:
    """Whether a token surely negates what follows it, as 没发 does in 没发成功."""
    return sentence.tokens[index].text[0] in _PLAIN and sentence.symbol(index) not in ("what", "any")


def count_negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def turns_down(rest: str) -> bool:
    """Whether the rest of a clause refuses what stands before it."""
    return bool(_REFUSAL.fullmatch(rest))


def may_exclude(sentence: Sentence) -> bool:
    """Whether anything could be meant for a box such as 不包含关键词."""
    return bool(_NEGATION.search(sentence.text) or _AVOIDANCE.search(sentence.text))


def _beside(sentence: Sentence, start: int, end: int, skipped: Collection[int] = ()) -> Iterator[str]:
    """The few words on either side of some tokens, as far as a negation would reach."""
    for side in (range(start - 1, -1, -1), range(end, len(sentence))):
        near = [*takewhile(lambda index: sentence.symbol(index) not in _OUT_OF_REACH, side[:_REACH])]
        yield "".join(" " if index in skipped else sentence.tokens[index].text for index in sorted(near))
