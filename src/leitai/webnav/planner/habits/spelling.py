"""How a site respells what instructions say: 1.700 for 1.7, 广东省/广州市 for 广东省广州市."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from pydantic import BaseModel, Field

_SEPARATORS = (" / ", " > ", " - ", "/", "-", ">", ",", "，", " ", "|", "_")
_NUMBER = re.compile(r"-?\d+(?:\.(\d+))?")
_DIVISION = (
    r"(?:(?![A-Za-z]).){2,}?(?:特别行政区|自治[区州县]|地区|[省市区县盟旗镇](?![市区县])|(?=[A-Za-z]))"
)
_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%Y%m%d")
_DATE_FORMATS = (
    *(day + clock for day in _DAYS for clock in ("", " %H:%M", " %H:%M:%S")),
    "%Y/%m",
    "%Y年%m月",
    "%Y%m",
)
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?( [\d:]+)?")
_MOST = 0.8


class Spelling(BaseModel, frozen=True):
    decimals: int | None = Field(default=None, ge=0, le=20)
    date_format: str = ""
    prefix: str = ""
    suffix: str = ""
    separator: str = ""
    parts: dict[str, tuple[str, ...]] = {}
    """Each known part of a separated value, with the parts before it that instructions leave out."""

    def write(self, text: str) -> str:
        if not text:
            return text
        if self.decimals is not None and _NUMBER.fullmatch(text):
            return f"{Decimal(text):.{self.decimals}f}"
        if self.date_format and _ISO_DATE.fullmatch(text):
            with suppress(ValueError):
                return datetime.fromisoformat(text if len(text) > len("2023-03") else f"{text}-01").strftime(
                    self.date_format
                )
        if self.separator and self.separator not in text:
            parts = _splitter(tuple(self.parts)).findall(text)
            return self.separator.join([*self.parts.get(parts[0], ()), *parts]) if parts else text
        return self.prefix + text.removeprefix(self.prefix).removesuffix(self.suffix) + self.suffix


@lru_cache
def _splitter(known: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join([*map(re.escape, sorted(known, key=len, reverse=True)), _DIVISION, ".+"]))


def hinted_spelling(placeholder: str) -> Spelling:
    """The spelling that a placeholder such as 省/市/区 or 0.00 shows."""
    if found := re.search(r"省份?(\s?[/>,-]\s?)城?市", placeholder):
        return Spelling(separator=found[1])
    found = re.fullmatch(r"0\.(0{1,6})", placeholder)
    return Spelling(decimals=len(found[1])) if found else Spelling()


def learn_spelling(pairs: Sequence[tuple[str, str]]) -> Spelling:
    """Find the spelling of one box from pairs of an instruction and the value that it led to."""
    unsaid = [(instruction, value) for instruction, value in pairs if value not in instruction]
    values = [value for _, value in pairs]
    if not unsaid:
        return Spelling()
    if date_format := next(
        (form for form in _DATE_FORMATS if all(_fits(value, form) for value in values)), ""
    ):
        return Spelling(date_format=date_format)
    decimals = {len(number[1] or "") if (number := _NUMBER.fullmatch(value)) else None for value in values}
    if len(decimals) == 1 and any(decimals):
        return Spelling(decimals=decimals.pop())
    for separator in _SEPARATORS:
        parted = [
            (instruction, value.split(separator))
            for instruction, value in unsaid
            if separator in value and not value[0].isdigit() and value.split(separator)[-1] in instruction
        ]
        if len(parted) >= _MOST * len(unsaid):
            return Spelling(separator=separator, parts=_parts(parted))
    return _affixes(unsaid, values)


def _fits(value: str, date_format: str) -> bool:
    try:
        return datetime.strptime(value, date_format).strftime(date_format) == value
    except ValueError:
        return False


def _parts(parted: Sequence[tuple[str, list[str]]]) -> dict[str, tuple[str, ...]]:
    known: dict[str, tuple[str, ...]] = {}
    for instruction, parts in parted:
        first = next(index for index in range(len(parts)) if "".join(parts[index:]) in instruction)
        known = dict.fromkeys(filter(None, parts), ()) | known | {parts[first]: tuple(parts[:first])}
    return {part: before for part, before in known.items() if part}


def _opening(texts: Sequence[str]) -> str:
    shared = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in shared)


def _affixes(unsaid: Sequence[tuple[str, str]], values: Sequence[str]) -> Spelling:
    """What all values open or close with, where the rest is what the instruction says."""
    if len(set(values)) > 1:
        prefix, suffix = _opening(values), _opening([value[::-1] for value in values])[::-1]
        for spelling in (Spelling(suffix=suffix), Spelling(prefix=prefix)):
            bare = [
                (text, value.removeprefix(spelling.prefix).removesuffix(spelling.suffix))
                for text, value in unsaid
            ]
            if sum(value in text for text, value in bare) >= _MOST * len(bare):
                return spelling
    return Spelling()
