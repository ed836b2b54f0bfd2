"""Wishes for a number or for a range of numbers."""

import re

from leitai.webnav.instructions.numerals import CHINESE_SHARE, TEN_THOUSAND, digits, quantity
from leitai.webnav.instructions.voice import Voice
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites.model import Field

BOTH_ENDS_SHARE = 0.5


def number(field: Field, voice: Voice) -> Wish:
    (value,) = _draw(field, voice, 1)
    spoken = quantity(value, _unit(field, voice), voice.chance(CHINESE_SHARE))
    return Wish(field, (_written(field, value),), spoken)


def numbers(field: Field, voice: Voice) -> Wish:
    low, high = sorted(_draw(field, voice, 2))
    unit, in_chinese = _unit(field, voice), voice.chance(CHINESE_SHARE)
    said_low, said_high = quantity(low, unit, in_chinese), quantity(high, unit, in_chinese)
    if voice.chance(BOTH_ENDS_SHARE):
        if not in_chinese and high < TEN_THOUSAND and voice.chance(0.6):
            said_low = digits(low)
        spoken = voice.say("number.between", low=said_low, high=said_high)
        spoken = re.sub("[-~]", "到", spoken) if in_chinese else spoken
        return Wish(field, (_written(field, low), _written(field, high)), spoken)
    if voice.chance(0.5):
        return Wish(field, (_written(field, low), ""), voice.say("number.at_least", said_low), is_bound=True)
    return Wish(field, ("", _written(field, high)), voice.say("number.at_most", said_high), is_bound=True)


def _draw(field: Field, voice: Voice, how_many: int) -> list[float]:
    least, greatest, step = field.span
    places = voice.random.sample(range(round((greatest - least) / step) + 1), how_many)
    return [round(least + place * step, 2) for place in places]


def _unit(field: Field, voice: Voice) -> str:
    return voice.say(f"units.{field.unit}")


def _written(field: Field, value: float) -> str:
    return f"{value:.{field.decimals}f}" if field.decimals else digits(value)
