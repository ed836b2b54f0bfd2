"""Invents names, codes and titles from the patterns in `words.toml`."""

import re
from collections.abc import Mapping
from functools import cache
from random import Random

from leitai.webnav.sites.catalogue import DATA, read_data

DIGITS = "0123456789"
LETTERS = "ABCDEFGHJKLMNPQRTUWXY"  # those that plates and credit codes use
_BLANK = re.compile(r"\{(\w+)\}|\{(\d+)-(\d+)\}|[#@]")


@cache
def word_lists() -> Mapping[str, list[str]]:
    return {name: words.split() for name, words in read_data(DATA / "words.toml").items()}


def invent(pattern: str, random: Random, known: Mapping[str, str] | None = None) -> str:
    """Fill a pattern: `{name}` from `known` or a word list, `{1-9}` a number, `#` a digit, `@` a letter."""

    def fill(blank: re.Match[str]) -> str:
        name, least, greatest = blank.groups()
        if known and name in known:
            return known[name]
        if name:
            return invent(random.choice(word_lists()[name]), random)
        if least:
            return str(random.randint(int(least), int(greatest)))
        return random.choice(DIGITS if blank[0] == "#" else LETTERS)

    return _BLANK.sub(fill, pattern)
