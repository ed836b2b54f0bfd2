"""Dates and stretches of time in a sentence: 最近五个月, 3月1日到15日, 去年以来, 截至昨天."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from leitai.webnav.planner.amounts import HAN_DIGITS, RANGE_WORDS, Bound, read_number
from leitai.webnav.planner.moments import LENGTH, Grain, Moment, read_length, read_moment

_SPELLINGS = {
    Grain.YEAR: "%Y",
    Grain.MONTH: "%Y-%m",
    Grain.TIME: "%Y-%m-%d %H:%M:%S",
    Grain.CLOCK: "%H:%M:%S",
}
_FIRST_CHARACTER = re.compile(
    rf"[\d{HAN_DIGITS}半最近过这前未接今本当去上下明后昨大周星礼年月元劳儿国双凌早中傍晚夜q]"
)
_RELATIVE = re.compile(
    rf"(?:(?P<back>最近|近|过去|前|这)|(?P<ahead>未来|接下来|今后))?[的这]??\s?(?!\d{{4}}年){LENGTH}"
    r"(?P<within>之内|以内|内|以来|来(?![自源])|期间|间)?"
)
_RANGE = re.compile(rf"(?:起|开始)?(?:一直)?{RANGE_WORDS}|[和与](?=[^,的]{{2,20}}之间)")
_SHORT_END = re.compile(
    rf"(?:(?P<month>\d\d?)[-/.])?(?P<day>\d\d?|[{HAN_DIGITS}]{{1,3}})(?:[日号]|(?(month)(?!\d)|(?!)))"
)
_SHORT_START = re.compile(
    rf"(?:.*?年)?(?P<number>\d{{4}}|\d\d?|[{HAN_DIGITS}]{{1,2}})(?={RANGE_WORDS}(?:\d+|[{HAN_DIGITS}]+)(?P<unit>[年月]))"
)
_BARE_DAY = re.compile(rf"(?<=[,; ])(?:\d\d?|[{HAN_DIGITS}]{{1,3}})[日号](?=[退离返回还结到走]|$)")
_CLOSING = re.compile("之间|期间|为止|这段时间|范围内|之内|以内|间|内|止|当天|这天|那天")
_UNTIL_NOW = re.compile("(?:起|开始)?(?:至今|迄今|[到至](?:现在|目前))(?:为止)?|以来")
_AFTER = re.compile("[及或]?(?:之后|以后)|往后|后(?![台勤端])|起(?![售飞运诉草租保])")
_BEFORE = re.compile("[及或]?(?:之前|以前)|前(?![台端往])|为止")
_OPENING = re.compile(
    "(?:(?P<after>不早于|晚于|大于等于|大于)|(?P<before>不晚于|早于|小于等于|小于|截至到?|截止[到至]|直到))$"
)
# The 下 of 查一下周明 is not the one of 下周.
_NO_STEP = {"一下", "以下", "以上", "线下", "线上", "网上", "名下"}
_INSIDE_A_CODE = re.compile(r"(?![a-z]\d{4}年)[\da-z_]{2}")
_LONGEST_OPENING = 4
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    """A date, a time or a stretch of time at `start:end` of a text. An end that is left open is None."""

    start: int
    end: int
    bound: Bound
    first: datetime | None
    last: datetime | None
    grain: Grain
    parts: tuple["Period", ...] = ()
    """The two ends of A到B, which may also belong to two boxes that are no range."""

    @property
    def single(self) -> bool:
        """Whether one box can hold it."""
        return self.bound is Bound.EXACT and self.grain is not Grain.DAYS

    def whole(self) -> str:
        """A single period in ISO spelling, as exact as it was said."""
        return f"{self.first:{_SPELLINGS.get(self.grain, '%Y-%m-%d')}}"

    def is_like(self, other: "Period") -> bool:
        """Whether both are the same days, and of one length if they are shorter than a day."""
        return self.first == other.first and self.ends() == other.ends()

    def ends(self) -> tuple[str, str]:
        """The first and the last day or time in ISO spelling. An open end is empty."""
        spelling = _SPELLINGS[self.grain] if self.grain in (Grain.TIME, Grain.CLOCK) else "%Y-%m-%d"
        first, last = (f"{end:{spelling}}" if end else "" for end in (self.first, self.last))
        return first, last


def find_periods(text: str, today: date) -> list[Period]:
    """Every period in a text that `lexicon.fold` has been through, from left to right."""
    periods: list[Period] = []
    for opening in _FIRST_CHARACTER.finditer(text):
        position = opening.start()
        inside_a_code = position and _INSIDE_A_CODE.match(text, position - 1)
        inside_a_word = text[position - 1 : position + 1] in _NO_STEP and not text.startswith(
            "以下个", position - 1
        )
        if inside_a_code or inside_a_word or (periods and position < periods[-1].end):
            continue
        readings = [period for read in (_relative, _absolute) if (period := read(text, position, today))]
        if readings:
            periods.append(max(readings, key=lambda period: period.end))
        elif periods and (later := _later_day(text, position, periods[-1], today)):
            periods.append(later)
    return periods


def _later_day(text: str, position: int, earlier: Period, today: date) -> Period | None:
    """The 25号 of 3月22号入住，25号退房."""
    if earlier.grain is not Grain.DAY or not earlier.first or not _BARE_DAY.match(text, position):
        return None
    reading = _second_end(text, position, Moment(earlier.first, earlier.first, Grain.DAY), today)
    if not reading or reading[0].first.year != earlier.first.year:
        return None
    return _exact(position, reading[1], reading[0])


def _relative(text: str, position: int, today: date) -> Period | None:
    """最近五个月 starts five calendar months before today, and so does 五个月内."""
    found = _RELATIVE.match(text, position)
    if not found or not (found["back"] or found["ahead"] or found["within"]):
        return None
    now = datetime.combine(today, time())
    try:
        first, last = (now, now + read_length(found)) if found["ahead"] else (now - read_length(found), now)
    except (ValueError, OverflowError):
        return None
    return Period(position, found.end(), Bound.BOTH, first, last, Grain.DAYS)


def _absolute(text: str, position: int, today: date) -> Period | None:
    if shortened := _short_start(text, position, today):
        return shortened
    reading = read_moment(text, position, today)
    if not reading:
        return None
    moment, end = reading
    if (joint := _RANGE.match(text, end)) and (second := _second_end(text, joint.end(), moment, today)):
        return _range(text, _exact(position, end, moment), _exact(joint.end(), second[1], second[0]))
    return _open_ended(text, _exact(position, end, moment), today)


def _exact(start: int, end: int, moment: Moment) -> Period:
    return Period(start, end, Bound.EXACT, moment.first, moment.last, moment.grain)


def _short_start(text: str, position: int, today: date) -> Period | None:
    """2020到2022年 and 去年3至5月, whose first end borrows its unit from the second."""
    found = _SHORT_START.match(text[position : position + 20])
    if not found:
        return None
    reading = read_moment(found[0] + found["unit"], 0, today)
    joint = _RANGE.match(text, position + found.end())
    if not reading or not joint or reading[1] != found.end() + 1:
        return None
    second = _second_end(text, joint.end(), reading[0], today)
    first = _exact(position, joint.start(), reading[0])
    return second and _range(text, first, _exact(joint.end(), second[1], second[0]))


def _second_end(text: str, position: int, first: Moment, today: date) -> tuple[Moment, int] | None:
    """Read the end of a range, taking what it leaves unsaid from the start."""
    reading = read_moment(text, position, today)
    if not reading and (short := _SHORT_END.match(text, position)):
        month = short["month"] or first.first.month
        spelled = f"{month}月{read_number(short['day'])}日"
        reading = read_moment(spelled + text[short.end() :], 0, today)
        reading = reading and (reading[0], reading[1] - len(spelled) + short.end())
    elif reading and not reading[0].dated:
        reading = read_moment(text, position, first.first.date())
    if not reading or reading[0].dated:
        return reading
    moment, end = reading
    if moment.grain is Grain.CLOCK:
        # 下午两点到五点 ends in the afternoon too.
        last = moment.last + timedelta(hours=12 * (moment.last < first.first and moment.last.hour < 12))
        return Moment(last, last, first.grain if first.grain is Grain.CLOCK else Grain.TIME), end
    shift = relativedelta(years=first.first.year - moment.first.year)
    shift += relativedelta(years=int(moment.last + shift < first.first.replace(hour=0, minute=0, second=0)))
    # Through the day after, so that February keeps its last day in a leap year.
    last = moment.last + shift if moment.first == moment.last else moment.last + _DAY + shift - _DAY
    return replace(moment, first=moment.first + shift, last=last), end


def _range(text: str, first: Period, second: Period) -> Period:
    closing = _CLOSING.match(text, second.end)
    grains = {first.grain, second.grain}
    grain = Grain.TIME if Grain.TIME in grains else first.grain if len(grains) == 1 else Grain.DAYS
    last = second.last
    if last and grain is Grain.TIME and second.grain is not Grain.TIME:
        last = last.replace(hour=23, minute=59, second=59)
    end = closing.end() if closing else second.end
    if last and first.first and last < first.first and grain is not Grain.CLOCK:
        return Period(first.start, end, Bound.BOTH, second.first, first.last, grain)
    return Period(first.start, end, Bound.BOTH, first.first, last, grain, (first, second))


def _open_ended(text: str, period: Period, today: date) -> Period:
    """Apply 以来, 之后, 之前, 截至 and their like. A named day is itself included."""
    opening = _OPENING.search(text, max(period.start - _LONGEST_OPENING, 0), period.start)
    start = opening.start() if opening else period.start
    if found := _UNTIL_NOW.match(text, period.end):
        now = datetime.combine(today, time(23, 59, 59))
        return replace(period, end=found.end(), bound=Bound.BOTH, last=now)
    if (found := _AFTER.match(text, period.end)) or (opening and opening["after"]):
        return replace(
            period, start=start, end=found.end() if found else period.end, bound=Bound.LOWER, last=None
        )
    if (found := _BEFORE.match(text, period.end)) or opening:
        last = period.last
        if found and found[0] in ("之前", "以前", "前") and period.first and period.first != period.last:
            last = period.first - _DAY
        return Period(start, found.end() if found else period.end, Bound.UPPER, None, last, period.grain)
    closing = _CLOSING.match(text, period.end)
    return replace(period, end=closing.end()) if closing else period
