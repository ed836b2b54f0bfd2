"""Writes numbers as people do: in digits or in Chinese numerals."""

import re
from functools import cache

from cn2an import an2cn

from leitai.webnav.instructions.voice import Voice

CHINESE_SHARE = 0.3
TEN_THOUSAND = 10_000


def digits(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


@cache
def ordinal(number: float) -> str:
    """In the numerals of dates and of counting aloud, where 2 is 二."""
    return str(an2cn(digits(number)))


def amount(number: float) -> str:
    """In the numerals that come before a measure word, where a leading 2 is 两."""
    return re.sub(r"^二(?=$|[百千万])", "两", ordinal(number))


def digit_by_digit(number: int) -> str:
    return str(an2cn(number, "direct")).replace("零", "〇")


def count(voice: Voice, number: int, measure: str) -> str:
    """A small count, such as 三个月, for which Chinese numerals are as common as digits."""
    return (amount(number) if voice.chance(0.6) else str(number)) + measure


def quantity(number: float, unit: str, in_chinese: bool) -> str:
    if in_chinese:
        return f"百分之{ordinal(number)}" if unit == "%" else amount(number) + unit
    if number >= TEN_THOUSAND and number % (TEN_THOUSAND // 2) == 0 and not unit.startswith("万"):
        return f"{digits(number / TEN_THOUSAND)}万{unit}"
    return digits(number) + unit
