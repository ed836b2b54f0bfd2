"""Mentions of options, radios, checkboxes and tabs, plain or negated."""

import re
from collections.abc import Iterator
from itertools import product

from leitai.webnav.planner.context import Context
from leitai.webnav.planner.cues import PLAIN_CUE, Cue
from leitai.webnav.planner.features import (
    COARSE_SHARES,
    COSINES,
    STRONG,
    SURENESSES,
    TIMES,
    Part,
    flags,
    match_features,
    steps,
)
from leitai.webnav.planner.fields import Choice, Role, Setting, is_nested
from leitai.webnav.planner.lexicon import FUNCTION_WORDS, is_negative
from leitai.webnav.planner.mentions import Mention
from leitai.webnav.planner.names import is_any
from leitai.webnav.planner.negation import is_near_a_negation, is_negated, is_switched_off, is_waived
from leitai.webnav.planner.proposals.candidate import Candidate, Source, shared_parts
from leitai.webnav.planner.proposals.contrast import agreements, contrasts
from leitai.webnav.planner.proposals.quantities import is_another_quantity, is_for_a_date_box
from leitai.webnav.planner.proposals.rivalry import rivalry
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Sentence, Span

_BETWEEN_ITEMS = {"and", "about", "space", "quote", "of"}
_AFTER_AN_ANSWER = {"edge", "stop", "of", "then", "and", "space", "bracket", "please"}
_OTHERS = "其[余他它]|别的|剩[下余]"
_THE_REST = re.compile(f"(?:{_OTHERS})[^,;。]{{0,5}}[都全]")
_ALL_BUT = re.compile(f"除|[之以]外|{_OTHERS}")
_BEYOND = re.compile("更[早晚]|[之以][前后]")
_LONGEST_JOINT = 2
_FAINTEST_PHRASE = 0.2
_GAINS = (-0.3, -0.2, -0.1, -0.04, 0, 0.04)


def choices(context: Context) -> Iterator[Candidate]:
    found = [*_choices(context)]
    pairs = [*dict.fromkeys((one[:2], choice) for one, choice in found)]
    features = dict(zip(pairs, contrasts(context.reading, pairs), strict=True))
    for (one, choice), agreement in zip(found, agreements(context, found), strict=True):
        yield one._replace(parts=(*one.parts, features[one[:2], choice], agreement))


def _choices(context: Context) -> Iterator[tuple[Candidate, Choice]]:
    reading, sentence = context.reading, context.sentence
    for mention in reading.mentions:
        choice, start, end = mention.choice, mention.start, mention.end
        first, last = _list_around(reading, mention)
        named = choice.field in reading.before[first] or choice.field in reading.after[last]
        if not named and _is_far_fetched(sentence, mention):
            continue
        if (
            _is_a_bound(sentence, mention)
            or _is_a_mere_kind(sentence, mention)
            or is_another_quantity(sentence, mention)
            or is_for_a_date_box(reading, mention)
        ):
            continue
        own = (
            "choice",
            *match_features("choice", mention.match),
            *rivalry(context, mention),
            *steps("depth", len(choice.path), (2, 3)),
            *flags(any=is_any(choice.path[-1]), listed=(first, last) != (start, end)),
            *flags(under_its_ancestor=_follows_an_ancestor(reading, mention)),
            *([f"answers={named}"] if _is_an_answer(sentence, mention) else ()),
            *flags(leads_to_a_sibling=_leads_to_a_sibling(reading, mention)),
        )
        parts = (*shared_parts(context, start, end, choice.field, (first, last)), own)
        ways = list(_ways(reading, mention, first, last))
        for way, settings in ways:
            yield Candidate(start, end, Source.CHOICE, settings, (*parts, way)), choice
        way, settings = ways[0]
        for span, wider in _widened(context, mention):
            parts = shared_parts(context, *span, choice.field, (min(first, span[0]), max(last, span[1])))
            yield Candidate(*span, Source.CHOICE, settings, (*parts, own, wider, way)), choice


def _widened(context: Context, mention: Mention) -> Iterator[tuple[Span, Part]]:
    """The whole phrases in which a match may stand, as 付运费 does in 对方付运费."""
    first, last = mention.start, mention.end
    while context.is_loose(first - 1):
        first -= 1
    while context.is_loose(last):
        last += 1
    spans = {*product((first, mention.start), (mention.end, last))}
    if mention.match.letters < 1 or mention.match.kind != "full":
        spans |= {
            (a, b) for a, b in context.reading.stretches.phrases if a < mention.end and mention.start < b
        }
    for span in sorted(spans - {(mention.start, mention.end)}):
        match = context.reading.matcher.match(span, mention.choice)
        if match and max(match.meaning, match.letters) >= _FAINTEST_PHRASE:
            gain = match.meaning - mention.match.meaning
            opposite = is_negative(context.sentence.folded(*span)) != is_negative(match.name)
            features = (
                *steps("wider.meaning", match.meaning, COSINES),
                *steps("wider.gain", gain, _GAINS),
                *steps("wider.known", match.known, SURENESSES),
                *steps("wider.apart", match.apart, TIMES),
                *steps("wider.letters", match.letters, COARSE_SHARES),
                *flags(narrower=mention.start < span[0] or span[1] < mention.end),
            )
            yield span, ("wider", *features, f"wider.opposite={opposite}")


def _ways(
    reading: Reading, mention: Mention, first: int, last: int
) -> Iterator[tuple[Part, tuple[Setting, ...]]]:
    """What a mention may set, in the list from `first` to `last`: its choice, or the opposite, or nothing."""
    choice, sentence = mention.choice, reading.sentence
    if "excluding" in choice.field.tags:
        yield ("excluded",), (choice.setting(),)
        return
    plainly = is_negated(sentence, first, last) or (
        choice.field.role is Role.CHECKBOX and is_switched_off(sentence, first, last)
    )
    loosely = is_near_a_negation(sentence, first, last, _spelled_apart(reading, mention))
    ignored = flags(ignores_not=plainly, ignores_near_not=loosely)
    ignored += flags(ignores_the_rest=ignored and _THE_REST.search(sentence.text))
    yield ignored, (choice.setting(mention.match.kind != "off"),)
    if not (plainly or loosely) or mention.match.kind == "off":
        return
    waived = is_waived(sentence, first, last)
    how = flags(not_plainly=not plainly, wants_the_rest=_THE_REST.search(sentence.text), waived=waived)
    if _is_corrected(reading, mention):
        yield ("withdrawn", *how), ()
    if not _is_a_choice_itself(reading, mention):
        for opposite in _opposites(reading, choice, first, last):
            way = "picks_the_rest" if opposite[0].on else f"clears={len(choice.field.choices) > 1}"
            yield ("negation", way, *how, *(f"{way}.{feature}" for feature in how)), opposite


def _spelled_apart(reading: Reading, mention: Mention) -> set[int]:
    """The tokens of the other captions and options that are said word for word."""
    found: list[Cue | Mention] = [*reading.cues, *reading.mentions]
    return {
        token
        for one in found
        if one.match.letters == 1 and one.match.kind == "full" and len(one.match.name) > 1
        if one.end <= mention.start or mention.end <= one.start
        if reading.sentence.folded(one.start, one.end) not in FUNCTION_WORDS
        for token in range(one.start, one.end)
    }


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


def _is_a_mere_kind(sentence: Sentence, mention: Mention) -> bool:
    """The 地区 of 韩国地区 asks for no other region."""
    tokens = sentence.tokens[mention.start : mention.end]
    return (
        mention.match.gist < 1 and mention.match.letters < 1 and all(one.function == "sort" for one in tokens)
    )


def _is_a_bound(sentence: Sentence, mention: Mention) -> bool:
    """80年代之前 does not ask for 80年代."""
    text = mention.choice.path[-1]
    beyond = _BEYOND.match(sentence.text, sentence.cuts[mention.end])
    return bool(beyond) and text[0].isdigit() and not _BEYOND.search(text)


def _is_corrected(reading: Reading, mention: Mention) -> bool:
    """Whether another choice is asked for instead. A checkbox is cleared all the same."""
    field = mention.choice.field
    return field.role is not Role.CHECKBOX and any(
        other.choice.field is field
        and other.choice is not mention.choice
        and other.match.strength >= PLAIN_CUE
        and (other.end <= mention.start or other.start >= mention.end)
        and not is_negated(reading.sentence, *_list_around(reading, other))
        for other in reading.mentions
    )


def _list_around(reading: Reading, mention: Mention) -> Span:
    """The whole of A、B和C or of 浙江省杭州市, when the items are choices of one field."""
    siblings = [
        m for m in reading.mentions if m.choice.field is mention.choice.field and m.match.strength >= STRONG
    ]

    def joined(left: Mention, right: Mention) -> bool:
        if not 0 <= right.start - left.end <= _LONGEST_JOINT + 1:
            return False
        joint = [reading.sentence.symbol(index) for index in range(left.end, right.start)]
        linked = (
            "and" in joint or joint == ["about"] or is_nested(left.choice.setting(), right.choice.setting())
        )
        return linked and _BETWEEN_ITEMS.issuperset(joint)

    first = last = mention
    while earlier := next((m for m in siblings if joined(m, first)), None):
        first = earlier
    while later := next((m for m in siblings if joined(last, m)), None):
        last = later
    return first.start, last.end


def _is_an_answer(sentence: Sentence, mention: Mention) -> bool:
    """Whether a 是 or 否 ends its clause, and so is no mere link."""
    start, end = mention.start, mention.end
    closes = sentence.symbol(end) in _AFTER_AN_ANSWER or sentence.text.startswith("为", sentence.cuts[end])
    return sentence.folded(start, end) in ("是", "否") and (closes or (start, end) in sentence.quotes)


def _leads_to_a_sibling(reading: Reading, mention: Mention) -> bool:
    """As 有效 does in 有效状态为废止, where it is part of the field's name."""
    field, sentence = mention.choice.field, reading.sentence
    return any(
        other.choice.field is field
        and other.match.strength >= STRONG
        and mention.end <= other.start
        and (cue := reading.before[other.start].get(field))
        and cue.start <= mention.end
        and sentence.symbol(mention.end) not in ("and", "stop")
        for other in reading.mentions
    )


def _follows_an_ancestor(reading: Reading, mention: Mention) -> bool:
    return any(
        is_nested(other.choice.setting(), mention.choice.setting())
        and other.end <= mention.start
        and other.match.strength >= STRONG
        for other in reading.mentions
    )


def _opposites(reading: Reading, choice: Choice, first: int, last: int) -> Iterator[tuple[Setting, ...]]:
    """What "not this" may set: a cleared checkbox, or the choices that remain, if the field can hold them."""
    field = choice.field
    if field.role is Role.CHECKBOX:
        yield (choice.setting(on=False),)
        # 别勾 asks only that a box be clear, and so does 不要 of one that is ticked.
        only_that = choice.control.checked or is_waived(reading.sentence, first, last)
        if only_that and not _ALL_BUT.search(reading.sentence.text):
            return
    listed = [m for m in reading.mentions if first <= m.start and m.end <= last and m.match.letters == 1]
    # 未好转 does not refuse 好转 as well.
    refused = {choice} | {
        m.choice for m in listed if not any(o.start < m.start and m.end <= o.end for o in listed)
    }
    others = [other for other in field.choices if other not in refused and not is_any(other.path[-1])]
    if others and field.role not in (Role.TREE, Role.TAB) and (len(others) == 1 or field.multiple):
        ticked = [one for one in field.choices if one in refused and one.control.checked and field.multiple]
        yield (*(other.setting() for other in others), *(one.setting(on=False) for one in ticked))
