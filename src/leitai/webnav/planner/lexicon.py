"""General knowledge of Chinese: function words, synonyms, and what captions and values look like."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from leitai.webnav.planner.amounts import HAN_DIGITS, read_number

_TABLES = tomllib.loads(files(__package__).joinpath("data/lexicon.toml").read_text("utf-8"))
_CACHE_SIZE = 100_000

FUNCTION_WORDS: dict[str, str] = {
    word: kind for kind, words in _TABLES["function"].items() for word in words.split()
} | {" ": "space"}
"""Each function word's class."""

ACTIONS: frozenset[str] = frozenset(_TABLES["actions"]["words"].split())
SYNONYMS: list[list[str]] = [group.split() for group in _TABLES["synonyms"]["groups"]]
_PRIVATE_USE = 0xE000
# A group's symbol is as long as its first word, up to two, so that it weighs what a word does.
_SYMBOLS = {
    word: chr(_PRIVATE_USE + number) * min(len(group[0]), 2)
    for number, group in enumerate(SYNONYMS)
    for word in group
}
NOT, ANY = _SYMBOLS["不"], _SYMBOLS["不限"]
# 待审核 is what 还没审核 asks for.
_SYMBOLS |= {"待": NOT, "等待": NOT, "已经": "已", "有无": "", "是否": "", "有没有": "", "是不是": ""}
_SYMBOLS |= {"要不要": "要", "能不能": "能", "可不可以": "可以", "需不需要": "需要"}
_SYNONYM = re.compile(
    "|".join(
        rf"(?<![a-z]){word}(?![a-z])" if word.isascii() and word.isalpha() else re.escape(word)
        for word in sorted(_SYMBOLS, key=len, reverse=True)
    )
)
_NUMERAL = re.compile(rf"[{HAN_DIGITS}][{HAN_DIGITS}百千]*")
_PADDING = re.compile(r"(?<=第)0+(?=\d)|(?<![\da-z.-])0(?=\d[一-龥](?![一-龥]))")
_NO_MEANING = re.compile(r"[\s的,、.:()\[\]“”\"'/#*]")
_CAPTIONS = {tag: re.compile(pattern) for tag, pattern in _TABLES["captions"].items()}
_SURNAME = _TABLES["people"]["surname"]
_VALUES = {tag: re.compile(own.replace("{surname}", _SURNAME)) for tag, own in _TABLES["values"].items()}
GIVEN_NAMES: str = _TABLES["people"]["given"]
FULL_NAME = re.compile(f"{_SURNAME}[{GIVEN_NAMES}]{{1,2}}")
"""A usual name of a person, as far as it may go."""


@lru_cache(_CACHE_SIZE)
def _fold_character(character: str) -> str:
    folded = unicodedata.normalize("NFKC", character).lower()
    return " " if character.isspace() else folded if len(folded) == 1 else character


def fold(text: str) -> str:
    """Lower case and half width, character by character, so that positions stay as they are."""
    return "".join(map(_fold_character, text))


@lru_cache(_CACHE_SIZE)
def gist(text: str) -> str:
    """A folded text with one spelling for each number and each group of synonyms, and no punctuation."""
    text = _SYNONYM.sub(lambda found: _SYMBOLS[found[0]], unicodedata.normalize("NFKC", text).lower())
    text = _NUMERAL.sub(lambda found: str(read_number(found[0]) or found[0]), text)
    return _NO_MEANING.sub("", _PADDING.sub("", text))


def is_negative(text: str) -> bool:
    return gist(text).count(NOT) % 2 == 1


@lru_cache(_CACHE_SIZE)
def caption_tags(caption: str) -> tuple[str, ...]:
    """What a folded caption asks for: person, phone, origin and so on."""
    return tuple(tag for tag, pattern in _CAPTIONS.items() if pattern.search(caption))


@lru_cache(_CACHE_SIZE)
def value_tags(value: str) -> tuple[str, ...]:
    """What a folded value looks like, in the tags of `caption_tags`."""
    return tuple(tag for tag, pattern in _VALUES.items() if pattern.fullmatch(value))
