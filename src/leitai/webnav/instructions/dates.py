"""Wishes for a day, a moment or a span of days, counted by the calendar from the competition's day."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from leitai.webnav.formats import COMPETITION_DAY as TODAY
from leitai.webnav.instructions.numerals import amount, count, digit_by_digit, ordinal
from leitai.webnav.instructions.voice import Voice
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites.model import Field

EARLIEST_YEAR = 2012
FUTURE_DAYS = 75
NEAR_DAYS = ("今天", "明天", "后天", "大后天")
WEEKDAYS = "一二三四五六日"
NOON, EVENING = 12, 18

Span = tuple[date | None, date, str]
"""The first day, if there is one, the last day, and the words for them."""


def day(field: Field, voice: Voice) -> Wish:
    value, spoken = _coming_day(voice)
    return Wish(field, (value.isoformat(),), spoken)


def moment(field: Field, voice: Voice) -> Wish:
    value, spoken = _coming_day(voice)
    clock = time(voice.random.randint(8, 21), voice.random.choice((0, 0, 30, 30, 10, 15, 20, 45)))
    # A day that ends in a digit must not run into the hour.
    spoken += (" " if spoken[-1].isdigit() else "") + _say_time(voice, clock)
    return Wish(field, (datetime.combine(value, clock).isoformat(" "),), spoken)


def days(field: Field, voice: Voice) -> Wish:
    ways: list[Callable[[Voice], Span]]
    if field.future:
        ways = [_coming_days] if field.absolute else [_coming_days, _soon]
    else:
        ways = [_past_days, _past_days, _past_days, _period, _period, _since, _until]
        ways += [] if field.absolute else [_lately] * 6 + [_named_period]
    first, last, spoken = voice.random.choice(ways)(voice)
    return Wish(field, (first.isoformat() if first else "", last.isoformat()), spoken, is_bound=not first)


def _coming_day(voice: Voice) -> tuple[date, str]:
    ahead = voice.random.randint(0, 11 if voice.chance(0.6) else FUTURE_DAYS)
    value = TODAY + timedelta(ahead)
    weeks = (TODAY.weekday() + ahead) // len(WEEKDAYS)
    if ahead < len(NEAR_DAYS) and voice.chance(0.7):
        return value, NEAR_DAYS[ahead]
    if ahead and weeks < 2 and voice.chance(0.5):
        return value, voice.say("date.next_week" if weeks else "date.this_week", WEEKDAYS[value.weekday()])
    if ahead and weeks < 2 and voice.chance(0.3):
        return value, voice.say("date.later", count(voice, ahead, "天"))
    return value, _spell(voice.template("date.yearless" if voice.chance(0.5) else "date.full"), value)


def _say_time(voice: Voice, clock: time) -> str:
    if voice.chance(0.3):
        return f"{clock:%H:%M}"
    part = "上午" if clock.hour < NOON else "中午" if clock.hour == NOON else "下午"
    part = "晚上" if clock.hour >= EVENING else part
    hour = clock.hour - NOON if clock.hour > NOON else clock.hour
    write = amount if voice.chance(0.5) else str
    minutes = {0: "", 30: "半"}.get(clock.minute, f"{write(clock.minute)}分")
    return f"{part}{write(hour)}点{minutes}"


def _coming_days(voice: Voice) -> Span:
    first = TODAY + timedelta(voice.random.randint(2, FUTURE_DAYS))
    last = first + timedelta(voice.random.randint(1, 28))
    return _between(voice, first, last, "date.yearless" if voice.chance(0.5) else "date.full")


def _past_days(voice: Voice) -> Span:
    first = _past_day(voice)
    last = first + timedelta(voice.random.randint(1, min(900, (TODAY - first).days)))
    return _between(voice, first, last, "date.full")


def _between(voice: Voice, first: date, last: date, topic: str) -> Span:
    template = voice.template(topic)
    same_year = first.year == last.year and voice.chance(0.5)
    short = template.rpartition("年")[2] if same_year else template
    return first, last, voice.say("date.between", first=_spell(template, first), last=_spell(short, last))


def _since(voice: Voice) -> Span:
    first = _past_day(voice)
    return first, TODAY, voice.say("date.since", _spell(voice.template("date.full"), first))


def _until(voice: Voice) -> Span:
    last = _past_day(voice)
    return None, last, voice.say("date.until", _spell(voice.template("date.full"), last))


def _lately(voice: Voice) -> Span:
    length, spoken = _duration(voice)
    return TODAY - length, TODAY, voice.say("date.lately", spoken)


def _soon(voice: Voice) -> Span:
    length, spoken = _duration(voice)
    return TODAY, TODAY + length, voice.say("date.soon", spoken)


def _duration(voice: Voice) -> tuple[relativedelta, str]:
    choice = voice.random.choice
    days, weeks = choice((3, 5, 7, 10, 15, 20, 30, 45, 60, 90)), choice((1, 2, 3, 4, 6))
    months, years = voice.random.randint(1, 12), voice.random.randint(1, 10)
    return choice(
        [
            (relativedelta(days=days), count(voice, days, "天")),
            (relativedelta(weeks=weeks), count(voice, weeks, choice(("周", "个星期")))),
            *[(relativedelta(months=months), count(voice, months, "个月"))] * 3,
            *[(relativedelta(years=years), count(voice, years, "年"))] * 3,
            choice([(relativedelta(months=6), "半年")] * 3 + [(relativedelta(months=18), "一年半")]),
        ]
    )


def _period(voice: Voice) -> Span:
    """Whole months or years, by their numbers."""
    randint = voice.random.randint
    year = randint(EARLIEST_YEAR, TODAY.year - 3)
    month, quarter, half = randint(1, 12), randint(1, 4), randint(0, 1)
    topic, first_month, months = voice.random.choice(
        [
            ("year", 1, 12),
            ("years", 1, 12 * randint(2, 3)),
            ("month", month, 1),
            ("months", month, randint(2, 20)),
            ("quarter", 3 * quarter - 2, 3),
            ("half", 6 * half + 1, 6),
        ]
    )
    first = date(year, first_month, 1)
    last = first + relativedelta(months=months, days=-1)
    others = {"y2": last.year, "m2": last.month, "q": quarter, "Q": ordinal(quarter), "half": "上下"[half]}
    return first, last, _spell(voice.template(f"date.{topic}"), first, **others)


def _named_period(voice: Voice) -> Span:
    new_year, first_of_month = TODAY.replace(month=1, day=1), TODAY.replace(day=1)
    topic, first, last = voice.random.choice(
        [
            ("last_year", new_year - relativedelta(years=1), new_year - timedelta(1)),
            ("last_month", first_of_month - relativedelta(months=1), first_of_month - timedelta(1)),
            ("this_year", new_year, TODAY),
            ("this_month", first_of_month, TODAY),
        ]
    )
    return first, last, voice.say(f"date.{topic}")


def _past_day(voice: Voice) -> date:
    value = TODAY - timedelta(voice.random.randint(20, 2200))
    return value.replace(day=1) if voice.chance(0.3) else value


def _spell(template: str, value: date, **others: object) -> str:
    chinese = {"Y": digit_by_digit(value.year), "M": ordinal(value.month), "D": ordinal(value.day)}
    return template.format(y=value.year, m=value.month, d=value.day, **chinese, **others)
