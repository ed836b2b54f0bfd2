"""Guesses that a person should check before the form is submitted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import exp

from leitai.webnav.planner.amounts import are_incommensurable, measure_of
from leitai.webnav.planner.cues import PLAIN_CUE
from leitai.webnav.planner.decoding import Assignment
from leitai.webnav.planner.features import STRONG
from leitai.webnav.planner.fields import Field, Role, Setting, leaves
from leitai.webnav.planner.leftovers import cued_tokens, is_a_place, tokens_of
from leitai.webnav.planner.lexicon import value_tags
from leitai.webnav.planner.mentions import Mention
from leitai.webnav.planner.names import is_any
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.reversals import reversals

CLOSE_CALL = 1 / 3
"""The odds of all other readings against the best one, above which it is in doubt."""

_CURE = "Name the field as the page does, or quote the value."
# A box for one of these takes little else, apart from the value tags listed with it.
_PARTICULAR = {
    "person": {"person", "account", "phone", "organisation"},
    "phone": {"phone", "code", "person"},
    "email": {"email", "account"},
    "identity": {"identity", "code"},
    "plate": {"plate", "code"},
    "network": {"network", "url"},
    "gender": {"gender"},
    "account": {"account", "person", "phone", "email", "code"},
}
_FORMATTED = {"phone", "email", "identity", "plate"}
_FAR_BEHIND = 4.0
"""In log odds."""
_GENERAL = {"keyword", "title", "name", "organisation"}


def close_calls(
    reading: Reading, candidates: Sequence[Candidate], assignments: Sequence[Assignment]
) -> Iterator[str]:
    best, *others = assignments
    planned = {*leaves(best.settings)}
    rivals = [
        one
        for one in others
        if one.strays or not _changes_nothing(reading, planned ^ {*leaves(one.settings)})
    ]
    if sum(exp(rival.mass - best.mass) for rival in rivals) > CLOSE_CALL:
        first, second = (
            _describe(reading, [candidates[index] for index in own.chosen if index not in other.chosen])
            for own, other in ((best, rivals[0]), (rivals[0], best))
        )
        yield f"The instruction may mean {first} or else {second}. {_CURE}"


def loose_texts(reading: Reading, chosen: Sequence[Candidate]) -> Iterator[str]:
    """Texts in a box that the instruction does not name, and that seem meant for something else."""
    for candidate in (one for one in chosen if one.settings and one.settings[0].text):
        field = reading.form.fields[candidate.settings[0].field]
        before, after = reading.before[candidate.start].get(field), reading.after[candidate.end].get(field)
        # In 五十元的优惠券, the last word is the topic and names no box.
        after = after if reading.sentence.symbol(candidate.end) != "of" else None
        named = any(cue and cue.match.strength >= PLAIN_CUE for cue in (before, after))
        spelled = any(cue and cue.match.letters == 1 for cue in (before, after))
        if not spelled and (
            _is_of_another_kind(reading, candidate, field)
            or _follows_another_caption(reading, candidate, chosen)
        ):
            strange = True
        elif named or candidate.source is Source.PERIOD:
            strange = False
        elif candidate.source is Source.AMOUNT:
            strange = not (before or after) and _counts_something_else(reading, candidate, field)
        else:
            strange = (not before and _has_another_name(reading, candidate)) or _is_out_of_place(
                reading, candidate, field
            )
        if strange:
            yield f"{_describe(reading, [candidate])} is a guess. {_CURE}"


def opposites(reading: Reading, chosen: Sequence[Candidate]) -> Iterator[str]:
    for said, choice in reversals(reading, chosen):
        yield f"{said} may not mean {_describe(reading, [choice])}. {_CURE}"


def near_misses(assignments: Sequence[Assignment]) -> set[Setting]:
    """What any reading sets that is not far less likely than the best."""
    least = assignments[0].mass - _FAR_BEHIND
    return {setting for one in assignments if one.mass > least for setting in one.settings}


def passed_over(reading: Reading, chosen: Sequence[Candidate], likely: set[Setting]) -> Iterator[str]:
    """Words that set nothing, though they spell a choice or lead up to a value."""
    sentence, used = reading.sentence, tokens_of(chosen)
    filled = {setting.field for candidate in chosen for setting in candidate.settings}
    # The 处理 of 由郭鹏处理 belongs to 处理人, and does not ask for 处理中.
    cues = (cue for cue in reading.cues if cue.field.index in filled and cue.match.strength >= PLAIN_CUE)
    spoken_for = used | {token for cue in cues for token in range(cue.start, cue.end)}
    explained = spoken_for | cued_tokens(reading)
    for mention in reading.mentions:
        setting = mention.choice.setting()
        idle = (spoken_for if setting in likely else explained).isdisjoint(range(mention.start, mention.end))
        wanted = mention.match.letters == 1 and setting.field not in filled
        if idle and wanted and _is_telling(reading, mention) and not _changes_nothing(reading, [setting]):
            words = sentence.words(mention.start, mention.end)
            yield f"{words} may mean {_setting(reading, setting)}. {_CURE}"
    for cut in range(1, len(sentence)):
        leading = [
            cue
            for cue in reading.before[cut].values()
            if cue.match.strength >= PLAIN_CUE and cue.end == cut - 1
        ]
        unexplained = cut not in explained and not sentence.tokens[cut].function
        introduced = (
            sentence.symbol(cut - 1) in ("is", "contains") and unexplained and sentence.cut(cut) != "known"
        )
        if (
            leading
            and introduced
            and used.isdisjoint((cut - 1, cut))
            and filled.isdisjoint(cue.field.index for cue in leading)
        ):
            yield f"No value was found for {leading[0].field.caption}. {_CURE}"


def _is_telling(reading: Reading, mention: Mention) -> bool:
    """Whether some words spell one choice, and no other of its field."""
    sentence = reading.sentence
    said = sentence.folded(mention.start, mention.end)
    return (
        not all(token.function for token in sentence.tokens[mention.start : mention.end])
        and "known" not in (sentence.cut(mention.start), sentence.cut(mention.end))
        and not _opens_the_topic(reading, mention)
        and sum(said in choice.path[-1] for choice in mention.choice.field.choices) <= 1
    )


def _opens_the_topic(reading: Reading, mention: Mention) -> bool:
    """The 充电 of 充电账单 falls short of 充电中."""
    sentence = reading.sentence
    shortened = mention.match.kind == "core" and mention.choice.path[-1].endswith("中")
    return shortened and sentence.symbol(mention.end) in ("n", "records")


def _is_of_another_kind(reading: Reading, candidate: Candidate, field: Field) -> bool:
    """As kilograms are in a box for centimetres, or an identity number in one for a number plate."""
    sentence = reading.sentence
    amount = sentence.amounts.get(candidate[:2])
    said, held = (
        _FORMATTED.intersection(tags) for tags in (value_tags(sentence.folded(*candidate[:2])), field.tags)
    )
    formatted = (
        bool(said and held) and said.isdisjoint(held) and all(name.kind != "part" for name in field.names)
    )
    return formatted or bool(amount and are_incommensurable(amount.measure, measure_of(field.unit)))


def _follows_another_caption(reading: Reading, candidate: Candidate, chosen: Sequence[Candidate]) -> bool:
    """As 299 does in 价格299, when it went into 商品编号 and 商品价格 stayed empty."""
    filled = {setting.field for one in chosen for setting in one.settings}
    naming = [
        cue.field
        for cue in reading.before[candidate.start].values()
        if cue.match.said == 1
        and cue.match.strength >= PLAIN_CUE
        and len(reading.sentence.words(cue.start, cue.end)) > 1
        and reading.sentence.symbol(cue.start) != "ask"
        and tokens_of(chosen).isdisjoint(range(cue.start, cue.end))
    ]
    return bool(naming) and all(field.role is Role.TEXT and field.index not in filled for field in naming)


def _has_another_name(reading: Reading, candidate: Candidate) -> bool:
    sentence = reading.sentence
    link = candidate.start - 1 - (sentence.symbol(candidate.start - 1) == "quote")
    introduced = link > 0 and sentence.tokens[link].text in ("为", "是", "=", "等于")
    return introduced and not sentence.tokens[link - 1].function and len(sentence.tokens[link - 1].text) > 1


def _counts_something_else(reading: Reading, candidate: Candidate, field: Field) -> bool:
    """As 评分4.5以上 does, on a form that has only 价格."""
    sentence = reading.sentence
    if sentence.amounts[candidate[:2]].measure in {measure_of(field.unit), *field.tags} - {""}:
        return False
    link = candidate.start - 1 - (sentence.symbol(candidate.start - 1) == "is")
    return (
        link >= 0
        and sentence.symbol(link) in ("n", "v")
        and all(
            link not in range(one.start, one.end) for one in reading.mentions if one.match.strength >= STRONG
        )
    )


def _is_out_of_place(reading: Reading, candidate: Candidate, field: Field) -> bool:
    sentence, (start, end) = reading.sentence, candidate[:2]
    if (start, end) in sentence.quotes or "code" in value_tags(sentence.folded(start, end)):
        return False
    amounts = [one for (first, last), one in sentence.amounts.items() if start <= first and last <= end]
    if any(
        (one.measure or one.low != one.high) and re.search(r"\d", sentence.text[one.start : one.end])
        for one in amounts
    ):
        return True
    others = (
        cue
        for cue in reading.cues
        if cue.field.choices and cue.match.said == 1 and cue.match.strength >= PLAIN_CUE
    )
    suited = not set(field.tags).isdisjoint(value_tags(sentence.folded(start, end)))
    if not suited and any(start < cue.start and cue.end == end for cue in others):
        return True
    welcome = {tag for own in field.tags for tag in _PARTICULAR.get(own, ())}
    if not welcome or (_GENERAL.intersection(field.tags) - ({"name"} if "account" in field.tags else set())):
        return False
    return (end - start == 1 and is_a_place(reading, start)) or welcome.isdisjoint(
        value_tags(sentence.folded(start, end))
    )


def _changes_nothing(reading: Reading, settings: Iterable[Setting]) -> bool:
    """Whether settings only ask for what is so already, such as the current tab, or 全部."""
    controls = reading.form.controls
    return all(
        one.path and (is_any(one.path[-1]) or controls[one.control].checked == one.on) for one in settings
    )


def _describe(reading: Reading, candidates: Sequence[Candidate]) -> str:
    readings = []
    for candidate in candidates:
        if candidate.source is Source.STRAY:
            readings.append(
                f"{reading.sentence.words(candidate.start, candidate.end)} (which fits no control)"
            )
        readings += [_setting(reading, setting) for setting in candidate.settings]
    return ", ".join(readings) or "nothing"


def _setting(reading: Reading, setting: Setting) -> str:
    caption, value = reading.form.fields[setting.field].caption, setting.text or "/".join(setting.path)
    value = value if setting.on else f"{value} (cleared)"
    return f"{caption} = {value}" if caption else value
