"""Mentions of options, radios, checkboxes and tabs, plain or negated."""

import re
from collections.abc import Iterator
from itertools import takewhile

from leitai.webnav.planner.context import Context
from leitai.webnav.planner.features import STRONG, Part, flags, match_features, steps
from leitai.webnav.planner.fields import Choice, Role, Setting
from leitai.webnav.planner.lexicon import FUNCTION_WORDS
from leitai.webnav.planner.names import is_any
from leitai.webnav.planner.proposals.candidate import Candidate, Source, shared_parts
from leitai.webnav.planner.proposals.rivalry import rivalry
from leitai.webnav.planner.reading import Mention, Reading
from leitai.webnav.planner.sentence import Sentence, Span

_BETWEEN_ITEMS = {"and", "space", "quote", "of"}
_NEGATION = re.compile("[不没无未非别勿免除否]|去掉|取消|关[掉闭]")
_OFF_BEFORE = re.compile("(?<!已)(?:关闭|禁用|停用)“?$")
_OFF_AFTER = re.compile(
    "”?(?:开关)?(?:[为是选:]|选择|设为|改为|设置为)?"
    "(?:否|关[掉闭上]?|不勾选?|不选|不要|取消(?:勾选)?)(?=[,;。 的]|$)"
)
_BEYOND = re.compile("更[早晚]|[之以][前后]")
_REACH_OF_A_NEGATION = 3
_LONGEST_JOINT = 2


def choices(context: Context) -> Iterator[Candidate]:
    reading, sentence = context.reading, context.sentence
    for mention in reading.mentions:
        choice, start, end = mention.choice, mention.start, mention.end
        first, last = _list_around(reading, mention)
        named = choice.field in reading.before[first] or choice.field in reading.after[last]
        if not named and _is_far_fetched(sentence, mention):
            continue
        if _is_a_bound(sentence, mention):
            continue
        own = (
            "choice",
            *match_features("choice", mention.match),
            *rivalry(context, mention),
            *steps("depth", len(choice.path), (2, 3)),
            *flags(any=is_any(choice.path[-1]), listed=(first, last) != (start, end)),
            *flags(under_its_ancestor=_follows_an_ancestor(reading, mention)),
        )
        parts = (*shared_parts(context, start, end, choice.field, (first, last)), own)
        for way, settings in _ways(reading, mention, first, last):
            yield Candidate(start, end, Source.CHOICE, settings, (*parts, way))


def _ways(
    reading: Reading, mention: Mention, first: int, last: int
) -> Iterator[tuple[Part, tuple[Setting, ...]]]:
    """What a mention may set, in the list from `first` to `last`: its choice, or the opposite, or nothing."""
    choice, sentence = mention.choice, reading.sentence
    plainly = is_negated(sentence, first, last) or (
        choice.field.role is Role.CHECKBOX and _is_switched_off(sentence, first, last)
    )
    loosely = _is_near_a_negation(sentence, first, last)
    yield flags(ignores_not=plainly, ignores_near_not=loosely), (choice.setting(mention.match.kind != "off"),)
    if not (plainly or loosely) or mention.match.kind == "off":
        return
    how = flags(not_plainly=not plainly)
    if _is_corrected(reading, mention):
        yield ("withdrawn", *how), ()
    elif not _is_a_choice_itself(reading, mention):
        for opposite in _opposites(reading, choice, first, last):
            yield ("negation", *how, *flags(clears=not opposite[0].on)), opposite


def _is_near_a_negation(sentence: Sentence, start: int, end: int) -> bool:
    """As in 不用开处方 and 专利一件都没有."""
    for side in (range(start - 1, -1, -1), range(end, len(sentence))):
        clause = takewhile(lambda index: sentence.symbol(index) != "stop", side[:_REACH_OF_A_NEGATION])
        if any(_NEGATION.search(sentence.tokens[index].text) for index in clause):
            return True
    return False


def is_negated(sentence: Sentence, start: int, end: int) -> bool:
    """Whether 不要, 除了 or the like governs some tokens."""
    before = start - 1
    if start and sentence.folded(before, start + 1) in FUNCTION_WORDS:
        before = -1  # The 还 of 还没审核 does not negate 没审核.
    while before > start - 3 and sentence.symbol(before) in ("quote", "is", "contains", "space"):
        before -= 1
    after = end + (sentence.symbol(end) in ("quote", "of"))
    return sentence.symbol(before) == "not" or sentence.symbol(after) == "except"


def _is_a_choice_itself(reading: Reading, mention: Mention) -> bool:
    """Whether the form offers the negated phrase as it stands, as it may offer 非全日制."""
    return any(
        other.start < mention.start and other.end >= mention.end and other.match.gist == 1
        for other in reading.mentions
    )


def _is_far_fetched(sentence: Sentence, mention: Mention) -> bool:
    """Whether some words could stand for a choice only if its field were named."""
    match, tokens = mention.match, sentence.tokens[mention.start : mention.end]
    if all(token.function in ("ask", "please") for token in sentence.tokens[: mention.end]):
        return mention.end < len(sentence) and sentence.symbol(mention.end) not in ("of", "and", "sort")
    if match.gist == 1 or match.letters == 1 or match.known:
        return False
    if match.strength < STRONG and (mention.start, mention.end) in sentence.quotes:
        return True
    return all(token.function or token.text == "公司" for token in tokens)


def _is_a_bound(sentence: Sentence, mention: Mention) -> bool:
    """80年代之前 does not ask for 80年代."""
    text = mention.choice.path[-1]
    beyond = _BEYOND.match(sentence.text, sentence.cuts[mention.end])
    return bool(beyond) and text[0].isdigit() and not _BEYOND.search(text)


def _is_switched_off(sentence: Sentence, start: int, end: int) -> bool:
    before, after = sentence.folded(0, start), sentence.folded(end, len(sentence))
    return bool(_OFF_BEFORE.search(before) or _OFF_AFTER.match(after))


def _is_corrected(reading: Reading, mention: Mention) -> bool:
    """Whether another choice of a field that holds only one is asked for instead."""
    field = mention.choice.field
    return not field.multiple and any(
        other.choice.field is field
        and other.choice is not mention.choice
        and other.match.strength >= STRONG
        and (other.end <= mention.start or other.start >= mention.end)
        and not is_negated(reading.sentence, *_list_around(reading, other))
        for other in reading.mentions
    )


def _list_around(reading: Reading, mention: Mention) -> Span:
    """The whole of A、B和C, when the items are choices of one field."""
    siblings = [
        m for m in reading.mentions if m.choice.field is mention.choice.field and m.match.strength >= STRONG
    ]

    def joined(end: int, start: int) -> bool:
        joint = [reading.sentence.symbol(index) for index in range(end, start)]
        return "and" in joint and len(joint) <= _LONGEST_JOINT + 1 and _BETWEEN_ITEMS.issuperset(joint)

    first, last = mention.start, mention.end
    while earlier := next((m for m in siblings if joined(m.end, first)), None):
        first = earlier.start
    while later := next((m for m in siblings if joined(last, m.start)), None):
        last = later.end
    return first, last


def _follows_an_ancestor(reading: Reading, mention: Mention) -> bool:
    path = mention.choice.path
    return any(
        other.choice.field is mention.choice.field
        and len(other.choice.path) < len(path)
        and path[: len(other.choice.path)] == other.choice.path
        and other.end <= mention.start
        and other.match.strength >= STRONG
        for other in reading.mentions
    )


def _opposites(reading: Reading, choice: Choice, first: int, last: int) -> Iterator[tuple[Setting, ...]]:
    """What "not this" may set: a cleared checkbox, or the choices that remain, if the field can hold them."""
    field = choice.field
    if field.role is Role.CHECKBOX:
        yield (choice.setting(on=False),)
    refused = {choice} | {
        m.choice for m in reading.mentions if first <= m.start and m.end <= last and m.match.letters == 1
    }
    others = [other for other in field.choices if other not in refused and not is_any(other.path[-1])]
    if others and field.role not in (Role.TREE, Role.TAB) and (len(others) == 1 or field.multiple):
        yield tuple(other.setting() for other in others)
