"""Puts one wish into words."""

from collections.abc import Sequence

from leitai.webnav.instructions.voice import HELD_OUT_MARK, Voice
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites.model import Choice, Field

WHOLE_PHRASE_MARK = "="
WILDCARD_TOPICS = {"不限": "field.any", "全部": "field.every"}
VAGUE_OPTIONS = ("其他",)
"""These mean nothing until their field is named."""
PREPOSITIONS = ("从", "自")

UNNAMED_SHARE = 0.62
REWORDED_SHARE = 0.5
WHOLE_PHRASE_SHARE = 0.55
COMMAND_SHARE = 0.2
CORRECTION_SHARE = 0.05
MIN_CHOICES_FOR_ALL_BUT = 3


def modifier(wish: Wish, names: Sequence[str], voice: Voice) -> str:
    """Words that can stand before 的 and the thing, such as 最近三个月发布."""
    field, name = wish.field, voice.pick(names)
    if wish.choices and (topic := WILDCARD_TOPICS.get(wish.values[0])):
        return voice.say(topic, name=name)
    if len(wish.choices) == 1 and (phrases := _whole_phrases(wish.choices[0], voice)):
        has_other_ways = field.named or field.say
        if not has_other_ways or voice.chance(WHOLE_PHRASE_SHARE):
            return voice.random.choice(phrases)
    value = say_value(wish, voice)
    if field.say and is_plain(wish) and (not field.named or voice.chance(UNNAMED_SHARE)):
        return voice.pick(field.say).format(value)
    if wish.is_bound or (field.kind.is_range and value.startswith(PREPOSITIONS)):
        return name + value
    return voice.say("field.named_range" if field.kind.is_range else "field.named", value, name=name)


def statement(wish: Wish, names: Sequence[str], voice: Voice) -> str:
    """Words that stand alone after the thing, such as 只看一审的 or 类型不要喜剧，要科幻."""
    field, name = wish.field, voice.pick(names)
    if field.named and is_plain(wish) and not field.kind.is_range:
        others = _unchosen(wish)
        if len(others) == 1 and len(wish.choices) >= MIN_CHOICES_FOR_ALL_BUT:
            return voice.say("field.all_but", _reword(others[0], voice), name=name)
        if others and len(wish.choices) == 1 and voice.chance(CORRECTION_SHARE):
            other = _reword(voice.random.choice(others), voice)
            return voice.say("field.correction", say_value(wish, voice), name=name, other=other)
        if voice.chance(COMMAND_SHARE):
            return voice.say(
                "field.picked" if wish.choices else "field.typed", say_value(wish, voice), name=name
            )
    words = modifier(wish, names, voice)
    is_named = any(known.lstrip(HELD_OUT_MARK) in words for known in names)
    return words if is_named else voice.say("sentence.alone", words)


def waiver(field: Field, voice: Voice) -> str:
    """Words that mention a checkbox only to leave it clear."""
    return voice.say("field.waived", voice.random.choice(field.options).text)


def say_value(wish: Wish, voice: Voice) -> str:
    if not wish.choices:
        return wish.spoken
    *firsts, last = (_reword(choice, voice) for choice in wish.choices)
    return "、".join(firsts) + voice.say("field.list_joints") + last if firsts else last


def is_plain(wish: Wish) -> bool:
    """Its value makes sense in any of its field's own phrasings."""
    return not any(choice.text in (*WILDCARD_TOPICS, *VAGUE_OPTIONS) for choice in wish.choices)


def _unchosen(wish: Wish) -> list[Choice]:
    return [option for option in wish.field.options if option.text not in (*wish.values, *WILDCARD_TOPICS)]


def _reword(choice: Choice, voice: Voice) -> str:
    others = voice.allowed([entry for entry in choice.rewordings if not entry.startswith(WHOLE_PHRASE_MARK)])
    is_coded = choice.text.startswith("(")  # Nobody reads out the number in (08)工学.
    return (
        voice.random.choice(others) if others and (is_coded or voice.chance(REWORDED_SHARE)) else choice.text
    )


def _whole_phrases(choice: Choice, voice: Voice) -> list[str]:
    return voice.allowed([entry[1:] for entry in choice.rewordings if entry.startswith(WHOLE_PHRASE_MARK)])
