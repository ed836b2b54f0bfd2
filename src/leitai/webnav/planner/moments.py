"""One named piece of the calendar: 2023年3月1日, 上周五, 去年第二季度, 三天前, 明天下午三点半."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from dateutil.relativedelta import relativedelta

from leitai.webnav.planner.amounts import HAN_DIGITS, read_number


class Grain(StrEnum):
    YEAR = "year"
    MONTH = "month"
    DAYS = "days"  # a week, a quarter or another stretch that has no spelling of its own
    DAY = "day"
    TIME = "time"
    CLOCK = "clock"  # a time of day without a day


@dataclass(frozen=True)
class Moment:
    """The first and the last day of a piece of the calendar, or twice the same time."""

    first: datetime
    last: datetime
    grain: Grain
    dated: bool = True
    """False when the text left out the year, which the other end of a range may then supply."""


def _offsets(first: int, *synonyms: str) -> dict[str, int]:
    """Words that count from now, given in order from the offset `first`."""
    return {word: offset for offset, words in enumerate(synonyms, first) for word in words.split()}


_YEARS = _offsets(-2, "前年", "去年 上一年 上年", "今年 本年 当年", "明年", "后年")
_DAYS = _offsets(-3, "大前天", "前天 前儿", "昨天 昨日 昨晚 昨儿", "今天 今儿 今日 当天 当日 本日 今晚 今早")
_DAYS |= _offsets(1, "明天 明儿 明日 明早 明晚", "后天", "大后天")
_STEPS = _offsets(-2, "上上", "上", "本 这 当", "下", "下下")
_HOLIDAYS = {"元旦": (1, 1), "劳动节": (5, 1), "儿童节": (6, 1), "国庆节": (10, 1), "双十一": (11, 11)}
_UNITS = {"年": "years", "季度": "months", "月": "months", "周": "weeks", "星期": "weeks", "礼拜": "weeks",
          "天": "days", "日": "days", "小时": "hours"}  # fmt: skip
_WEEKDAYS = "一二三四五六日"
_CENTURY_TURN = 70

_SMALL = rf"(?:\d{{1,2}}|[{HAN_DIGITS}]{{1,3}})"
_STEP = rf"(?P<step>{'|'.join(_STEPS)})一?个?"
_YEAR_NUMBER = rf"(?:19|20)\d\d|[一二][{HAN_DIGITS}]{{3}}|\d\d(?=年{_SMALL}月)"
_YEAR = rf"(?:(?P<year>{_YEAR_NUMBER})\s?年|(?P<named>{'|'.join(_YEARS)}))度?"
_MONTH = rf"(?:(?:{_YEAR}的?\s?)?(?P<month>{_SMALL})\s?月份?|{_STEP}月份?)"
_WEEK = "(?:周|星期|礼拜)"
LENGTH = (
    rf"(?P<count>\d{{1,4}}|[{HAN_DIGITS}百]{{1,5}}|半)\s?个?(?P<half>半)?"
    rf"(?P<unit>{'|'.join(_UNITS)})(?P<more>半)?"
)
_CLOCK = re.compile(
    rf"[\st的]?(?P<part>凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里|早|晚)?\s?(?P<hour>{_SMALL})"
    rf"(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?|[点时](?:(?P<past>半|一刻|三刻)|整|钟"
    rf"|(?P<spoken>{_SMALL})(?:分|(?![\d月日号年个]))"
    rf"(?:(?P<spoken_second>{_SMALL})秒)?)?)"
)


def read_moment(text: str, position: int, today: date) -> tuple[Moment, int] | None:
    """The longest moment that starts at a position, and where it ends. 2月30日 is no moment."""
    readings = [(found, read) for pattern, read in _READERS if (found := pattern.match(text, position))]
    now = datetime.combine(today, time())
    try:
        if not readings:
            return _with_clock(text, position, now, Grain.CLOCK, dated=False)
        found, read = max(readings, key=lambda reading: reading[0].end())
        moment = read(found, now)
        timed = moment.grain is Grain.DAY and _with_clock(
            text, found.end(), moment.first, Grain.TIME, moment.dated
        )
        return timed or (moment, found.end())
    except (ValueError, OverflowError):
        return None


def read_length(found: re.Match[str]) -> relativedelta:
    """The length of time in a match of `LENGTH`."""
    halves = (
        1 if found["count"] == "半" else 2 * _whole(found["count"]) + bool(found["half"] or found["more"])
    )
    halves *= 3 if found["unit"] == "季度" else 1
    whole, half = divmod(halves, 2)
    return {
        "years": relativedelta(years=whole, months=6 * half),
        "months": relativedelta(months=whole, days=15 * half),
        "weeks": relativedelta(days=7 * halves // 2),
        "days": relativedelta(days=whole, hours=12 * half),
        "hours": relativedelta(hours=whole, minutes=30 * half),
    }[_UNITS[found["unit"]]]


def _whole(text: str) -> int:
    number = read_number(text)
    if number is None:
        raise ValueError(text)
    return int(number)


def _with_clock(
    text: str, position: int, day: datetime, grain: Grain, dated: bool
) -> tuple[Moment, int] | None:
    found = _CLOCK.match(text, position)
    if not found or (grain is Grain.CLOCK and text[position] in " t的"):
        return None
    hour = _whole(found["hour"])
    part = found["part"] or text[position - 1 : position]
    if (part in ("下午", "傍晚", "晚上", "夜里", "晚") and hour < 12) or (part == "中午" and hour < 3):
        hour += 12
    minute = {"一刻": 15, "半": 30, "三刻": 45}.get(found["past"]) or _whole(
        found["minute"] or found["spoken"] or "0"
    )
    second = _whole(found["second"] or found["spoken_second"] or "0")
    clock = time(23, 59, 59) if hour == 24 else time(hour, minute, second)
    moment = datetime.combine(day, clock)
    return Moment(moment, moment, grain, dated), found.end()


def _day(day: datetime, dated: bool = True) -> Moment:
    return Moment(day, day, Grain.DAY, dated)


def _months(first: datetime, count: int, dated: bool = True) -> Moment:
    grain = {1: Grain.MONTH, 12: Grain.YEAR}.get(count, Grain.DAYS)
    return Moment(first, first + relativedelta(months=count, days=-1), grain, dated)


def _year(found: re.Match[str], now: datetime) -> int:
    if not found["year"]:
        return now.year + _YEARS.get(found["named"], 0)
    year = _whole(found["year"])
    return year if year > 100 else year + (2000 if year < _CENTURY_TURN else 1900)


def _edge(moment: Moment, edge: str | None) -> Moment:
    """The piece itself, or the day that 初, 底 or 末 picks from it."""
    return moment if not edge else _day(moment.first if edge == "初" else moment.last, moment.dated)


def _read_figures(found: re.Match[str], now: datetime) -> Moment:
    return _day(datetime(int(found["year"]), int(found["month"]), int(found["day"])))


def _read_month(found: re.Match[str], now: datetime) -> Moment:
    if found["step"]:
        first = now + relativedelta(day=1, months=_STEPS[found["step"]])
    else:
        first = datetime(_year(found, now), _whole(found["month"]), 1)
    dated = bool(found["step"] or found["year"] or found["named"])
    if found["day"]:
        return _day(first.replace(day=_whole(found["day"])), dated)
    month = _months(first, 1, dated)
    if found["third"]:
        start = first + timedelta(10 * "上中下".index(found["third"]))
        return Moment(
            start, month.last if found["third"] == "下" else start + timedelta(9), Grain.DAYS, dated
        )
    return _edge(month, found["edge"])


def _read_part_of_year(found: re.Match[str], now: datetime) -> Moment:
    year, dated = _year(found, now), bool(found["year"] or found["named"])
    if found["holiday"]:
        return _day(datetime(year, *_HOLIDAYS[found["holiday"]]), dated)
    if found["half"]:
        return _months(datetime(year, 1 if found["half"] == "上" else 7, 1), 6, dated)
    return _months(datetime(year, 3 * _whole(found["quarter"] or found["q"]) - 2, 1), 3, dated)


def _read_quarter(found: re.Match[str], now: datetime) -> Moment:
    return _months(now + relativedelta(day=1, months=3 * _STEPS[found["step"]] - (now.month - 1) % 3), 3)


def _read_week(found: re.Match[str], now: datetime) -> Moment:
    monday = now + timedelta(7 * _STEPS.get(found["step"], 0) - now.weekday())
    if not found["weekday"]:
        return Moment(monday, monday + timedelta(6), Grain.DAYS)
    if found["weekday"] == "末":
        return Moment(monday + timedelta(5), monday + timedelta(6), Grain.DAYS)
    return _day(
        monday + timedelta(_WEEKDAYS.index(found["weekday"].replace("天", "日"))), bool(found["step"])
    )


def _read_distance(found: re.Match[str], now: datetime) -> Moment:
    return _day(now - read_length(found) if found["way"] == "前" else now + read_length(found))


def _read_edge(found: re.Match[str], now: datetime) -> Moment:
    piece = (
        _months(now.replace(month=1, day=1), 12) if found["unit"] == "年" else _months(now.replace(day=1), 1)
    )
    return _edge(piece, found["edge"])


_Reader = Callable[[re.Match[str], datetime], Moment]
_GRAMMAR: list[tuple[str, _Reader]] = [
    (r"(?P<year>(?:19|20)\d\d)(?P<gap>[-/.])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)[日号]?(?!\d)",
     _read_figures),
    (r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?![\da-z])", _read_figures),
    (r"(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?)(?![\da-z]|[-/.]\d)月?",
     lambda found, _: _months(datetime(int(found["year"]), int(found["month"]), 1), 1)),
    (rf"{_MONTH}(?:\s?(?P<day>{_SMALL})(?:\s?[日号]|(?=[到至的,]|$))"
     r"|(?P<edge>[初底末])|(?P<third>[上中下])旬)?", _read_month),
    (rf"{_YEAR}(?:年?(?P<edge>[初底末])|全年|一整年)?",
     lambda found, now: _edge(_months(datetime(_year(found, now), 1, 1), 12), found["edge"])),
    (rf"(?:{_YEAR}的?)?(?:(?P<half>[上下])半年|第?(?P<quarter>[1-4一二三四])季度|q(?P<q>[1-4])(?![\da-z])"
     rf"|(?P<holiday>{'|'.join(_HOLIDAYS)}))", _read_part_of_year),
    (rf"{_STEP}季度", _read_quarter),
    (rf"{_STEP}{_WEEK}(?:的?{_WEEK}?(?P<weekday>[{_WEEKDAYS}天末]))?", _read_week),
    (rf"(?P<step>){_WEEK}(?P<weekday>[{_WEEKDAYS}天末])", _read_week),
    ("|".join(_DAYS), lambda found, now: _day(now + timedelta(_DAYS[found[0]]))),
    # 3个月前 counts back from today, while 3月前 is the time before March.
    (rf"(?!\d{{4}}|{_SMALL}月){LENGTH}[以之]?(?P<way>[前后])", _read_distance),
    ("(?P<unit>[年月])(?P<edge>[初底末])", _read_edge),
]  # fmt: skip
_READERS = [(re.compile(pattern), read) for pattern, read in _GRAMMAR]
