"""Dates as pages write them: finding a box's format, writing in it, and recognising a date in any format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from leitai.webnav.page.world import ActionError

UNITS = "YmdHMS"
ISO = "%Y-%m-%d"
CALENDAR_FORMATS = {"day": ISO, "month": "%Y-%m", "year": "%Y", "time": "%H:%M:%S"}
_PATTERN = re.compile(
    r"(?:yyyy(?:[-/.年]?mm(?:[-/.月]?dd日?|月)?|年)?|(?:mm[-/.]dd|dd[-/.]mm)[-/.]yyyy)"
    r"(?: hh:(?:mm|ii)(?::ss)?)?",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"(\d{4})([-/.年])\d\d?(?:([-/.月])\d\d?(日)?|(月))?( \d\d?:\d\d(:\d\d)?)?")
_ISO_MOMENT = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?")


@dataclass(frozen=True)
class Moment:
    """The parts of a date and time that were given, by their `strftime` letters."""

    parts: dict[str, int]
    closes_range: bool = False

    @classmethod
    def parse(cls, text: str, *, closes_range: bool = False) -> "Moment":
        for pattern, units in ((_ISO_MOMENT, UNITS), (_CLOCK, UNITS[3:])):
            if found := pattern.fullmatch(text.strip()):
                parts = {unit: int(part) for unit, part in zip(units, found.groups(), strict=True) if part}
                return cls(parts, closes_range)
        raise ActionError(f"{text} is not a date such as 2023-03-15")

    @property
    def timed(self) -> bool:
        return "H" in self.parts

    def part(self, unit: str) -> int:
        """A part that was not given is the first of its period, or for a range's end the last of the day."""
        last = {"H": 23, "M": 59, "S": 59} if self.closes_range and not self.timed else {}
        return self.parts.get(unit, last.get(unit, int(unit in "md")))

    def written(self, form: str) -> str:
        return re.sub(r"%([YmdHMS])", lambda code: f"{self.part(code[1]):02}", form)

    def own_format(self) -> str:
        day = "-".join(f"%{unit}" for unit in UNITS[:3] if unit in self.parts)
        return f"{day} %H:%M:%S".strip() if self.timed else day

    def is_shown_by(self, text: str, form: str) -> bool:
        """Whether a box's text is this moment, as exactly as the box's format can say it."""
        text = re.sub(r"(?<!\d)(\d{4})(\d\d)(\d\d)?(?!\d)", r"\1-\2-\3", text)
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        if "Y" not in self.parts:
            return _agree(numbers, "HMS", self.parts, "HM")
        needed = [unit for unit in self.parts if f"%{unit}" in (form or ISO)]
        if numbers and numbers[0] > 31:
            return _agree(numbers, UNITS, self.parts, needed)
        orders = ["dmYHMS"] if form.startswith("%d") else ["mdYHMS"]
        without_year = len(numbers) == 2 and _agree(numbers, "md", self.parts, "md")
        return without_year or any(_agree(numbers, order, self.parts, needed) for order in orders)


def _agree(numbers: list[int], order: str, parts: dict[str, int], needed: Sequence[str]) -> bool:
    shown = dict(zip(order, numbers, strict=False))
    return all(unit in shown for unit in needed) and all(parts.get(unit, n) == n for unit, n in shown.items())


def format_in(*texts: str) -> str:
    """The `strftime` format that the first of some texts spells out, as `yyyy-MM-dd` or by an example."""
    for text in texts:
        if pattern := _PATTERN.search(text):
            day, _, clock = pattern[0].lower().partition(" ")
            day = day.replace("yyyy", "%Y").replace("mm", "%m").replace("dd", "%d")
            return f"{day} {':'.join(['%H', '%M', '%S'][: clock.count(':') + 1])}" if clock else day
        if example := _EXAMPLE.search(text):
            _, after_year, after_month, day_mark, month_mark, clock, seconds = example.groups()
            tail = f"{after_month}%d{day_mark or ''}" if after_month else month_mark or ""
            return f"%Y{after_year}%m{tail}" + (" %H:%M" if clock else "") + (":%S" if seconds else "")
    return ""


def split_range(text: str) -> list[str]:
    """The two ends of a range that one box holds."""
    starts = [found.start() for found in re.finditer(r"(?<!\d)\d{4}(?=\D|\d{4}|$)", text)]
    return [text[: starts[1]].rstrip(" -~～至到,/"), text[starts[1] :]] if len(starts) == 2 else []


def iso_of(text: str) -> str:
    """A date that a page shows year first, in ISO form. Empty for any other text."""
    found = re.fullmatch(
        r"(\d{4})[-/.年]?(\d\d?)(?:[-/.月]?(\d\d?)日?|月)?(?:[ T](\d\d:\d\d(?::\d\d)?))?", text.strip()
    )
    if not found or int(found[2]) > 12 or (text.isdigit() and len(text) != len("20230315")):
        return ""
    day = "-".join(part.zfill(2) for part in found.groups()[:3] if part)
    return f"{day} {found[4]}" if found[4] else day
