"""Periods and amounts, as texts for boxes and ranges, and as the choices that mean the same."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from leitai.webnav.planner.amounts import Amount, Bound, find_amounts, measure_of
from leitai.webnav.planner.context import Context
from leitai.webnav.planner.features import Part, flags, steps
from leitai.webnav.planner.fields import Field, Role, Setting
from leitai.webnav.planner.lexicon import caption_tags, fold
from leitai.webnav.planner.mentions import Mention
from leitai.webnav.planner.moments import Grain
from leitai.webnav.planner.periods import Period, find_periods
from leitai.webnav.planner.proposals.candidate import Candidate, Source, shared_parts
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Sentence

_Filling = tuple[str, tuple[Setting, ...]]
"""The name of a way to fill a field, and what it sets."""

_YEARS = re.compile("年份|年度|年$")
_CODE = re.compile(r"0\d")
# 21级 is 2021级.
_CENTURY = 2000
_REMEMBERED_CHOICES = 20_000


def periods(context: Context) -> Iterator[Candidate]:
    sentence, fields = context.sentence, context.reading.form.fields
    dates = [field for field in fields if field.role is Role.DATE and not field.lower]
    for order, whole in enumerate(sentence.periods.values()):
        for place, period in zip(("whole", "first", "second"), (whole, *whole.parts), strict=False):
            start, end = sentence.token_at[period.start], sentence.token_at[period.end]
            own: Part = ("period", f"period={place}", f"bound={period.bound}", f"grain={period.grain}")
            own += (*flags(later_period=order), *steps("periods", len(sentence.periods), (2,)))
            fillings = {field: [*_period_fillings(period, field, sentence.today)] for field in fields}
            for field in filter(_takes_only_clocks, fields):
                fillings[field] = [*_clock_fillings(period, fillings[field], dates)]
            # Where 今天 is a button beside the calendar, the button is the way to say it.
            offered = any(ways for field, ways in fillings.items() if not field.is_box)
            for field in fields:
                if offered and field.is_box and not _is_named(context.reading, field, start, end):
                    continue
                rank = flags(
                    later_date_box=(field.lower or field) in dates[1:],
                    only_date_box=dates == [field.lower or field],
                )
                for way, settings in fillings[field]:
                    if (
                        way == "both"
                        and period.single
                        and _names_an_end(context.reading, field, start, period)
                    ):
                        continue
                    parts = (
                        *shared_parts(context, start, end, field),
                        own,
                        (f"fills={way}", *rank),
                    )
                    yield Candidate(start, end, Source.PERIOD, settings, parts)


def amounts(context: Context) -> Iterator[Candidate]:
    sentence = context.sentence
    for (start, end), amount in sentence.amounts.items():
        own = ("amount", f"bound={amount.bound}", *flags(has_unit=amount.unit, scaled=amount.scaled))
        coded = _CODE.match(sentence.text, amount.start) and not amount.unit
        dated = any(first < start and end <= last for first, last in sentence.periods)
        for field in context.reading.form.fields:
            for way, settings in _amount_fillings(amount, field):
                # 000010 is not 10, and 最近一周 is not one of the days within 一个月内.
                if (coded and way == "one" and not field.control.numeric) or (dated and way == "within"):
                    continue
                parts = (
                    *shared_parts(context, start, end, field),
                    own,
                    (f"fills={way}", *_measures(amount, field)),
                )
                yield Candidate(start, end, Source.AMOUNT, settings, parts)


def _is_named(reading: Reading, field: Field, start: int, end: int) -> bool:
    """Whether a field is the one that the words around some tokens name best."""
    cues = [*reading.before[start].values(), *reading.after[end].values()]
    best = max(cues, key=lambda cue: cue.match.evidence, default=None)
    return bool(best and field in (best.field, best.field.upper, best.field.lower))


def _names_an_end(reading: Reading, lower: Field, start: int, period: Period) -> bool:
    """开始时间是3月1日 leaves the box 结束时间 empty."""
    cue = next(iter(reading.before[start].values()), None)
    if not cue or cue.field not in (lower, lower.upper) or period.grain in (Grain.YEAR, Grain.MONTH):
        return False
    return not {"lower", "upper"}.isdisjoint(caption_tags(reading.sentence.folded(cue.start, cue.end)))


def is_for_a_date_box(reading: Reading, mention: Mention) -> bool:
    """The 明天 of 开售日期是明天 is not the button 明天 of another field."""
    cues = reading.before[mention.start]
    best, own = next(iter(cues.values()), None), cues.get(mention.choice.field)
    if (
        not best
        or best.field.role is not Role.DATE
        or (mention.start, mention.end) not in reading.sentence.periods
    ):
        return False
    return best.match.letters == 1 and best.match.kind == "full" and not (own and own.match.letters == 1)


def is_another_quantity(sentence: Sentence, mention: Mention) -> bool:
    """半小时内 does not ask for 1小时内, nor 最近一个月 for 一年内, however alike they look."""
    if mention.match.known or 1 in (mention.match.letters, mention.match.gist):
        return False
    text, tokens = mention.choice.path[-1], set(range(mention.start, mention.end))
    meant, offered = _as_period(text, sentence.today), _as_amount(text)
    same = [
        *(one.is_like(meant) for span, one in sentence.periods.items() if meant and tokens & {*range(*span)}),
        *(
            bool(_relation(one, offered))
            for span, one in sentence.amounts.items()
            if offered and tokens & {*range(*span)}
        ),
    ]
    return bool(same) and not any(same)


def _put(field: Field, text: str) -> Setting:
    return Setting(field.index, field.control.id, text)


def _range_fillings(field: Field, bound: Bound, low: str, high: str) -> Iterator[_Filling]:
    """Ways to put a stretch into the ends of a range, or into a lone box such as 最低价."""
    if field.upper and low and high:
        yield "both", (_put(field, low), _put(field.upper, high))
    if bound in (Bound.EXACT, Bound.LOWER) and (field.upper or (not field.lower and "lower" in field.tags)):
        yield "lower", (_put(field, low),)
    if bound in (Bound.EXACT, Bound.UPPER) and (field.lower or (not field.upper and "upper" in field.tags)):
        yield "upper", (_put(field, high),)


def _period_fillings(period: Period, field: Field, today: date) -> Iterator[_Filling]:
    if not field.is_box:
        for choice in field.choices:
            meant = _as_period(choice.path[-1], today)
            if meant and meant.is_like(period):
                yield "same", (choice.setting(),)
    elif field.role is Role.DATE or {"time", "lower", "upper"}.intersection(field.tags):
        in_years = (
            period.grain is Grain.YEAR and _YEARS.search(field.caption) and not field.control.date_format
        )
        ends = (end[:4] if in_years else end for end in period.ends())
        yield from _range_fillings(field, period.bound, *ends)
        if period.single and not (field.upper or field.lower):
            coarse = period.grain in (Grain.YEAR, Grain.MONTH) and "%d" in field.control.date_format
            if not coarse:
                yield "one", (_put(field, period.whole()),)


def _takes_only_clocks(field: Field) -> bool:
    return "%H" in field.control.date_format and "%d" not in field.control.date_format


def _clock_fillings(period: Period, fillings: list[_Filling], dates: list[Field]) -> Iterator[_Filling]:
    """Boxes for times of day leave the day to the form's one box for a day."""
    if period.grain is Grain.CLOCK:
        yield from fillings
    boxes = [field for field in dates if not (field.upper or _takes_only_clocks(field))]
    days = {end.partition(" ")[0] for end in period.ends() if end}
    if period.grain is Grain.TIME and len(boxes) == len(days) == 1:
        for way, settings in fillings:
            clocks = (one._replace(text=one.text.partition(" ")[2]) for one in settings)
            yield way, (*clocks, _put(boxes[0], *days))


def _amount_fillings(amount: Amount, field: Field) -> Iterator[_Filling]:
    if field.role is Role.TEXT:
        low, high = (
            amount.written(end, field.unit) if end is not None else "" for end in (amount.low, amount.high)
        )
        yield from _range_fillings(field, amount.bound, low, high)
        if amount.bound is Bound.EXACT and not (field.upper or field.lower):
            yield "one", (_put(field, low),)
    for choice in field.choices:
        if (offered := _as_amount(choice.path[-1])) and (way := _relation(amount, offered)):
            yield way, (choice.setting(),)


def _relation(amount: Amount, offered: Amount) -> str:
    """Whether a choice such as 100-200万 says the same as an amount, or holds its one number."""
    said, low, high = amount.in_unit_of(offered), offered.low, offered.high
    if said is None:
        return ""
    if said == (low, high) or (
        low and _CENTURY < low < _CENTURY + 100 and low == high and said == (low - _CENTURY,) * 2
    ):
        return "same"
    number = said[0]
    if amount.bound is not Bound.EXACT or number is None:
        return ""
    return "within" if (low is None or low <= number) and (high is None or number <= high) else ""


def _measures(amount: Amount, field: Field) -> Part:
    offered = [one.measure for choice in field.choices if (one := _as_amount(choice.path[-1]))]
    measures = {
        measure_of(field.unit),
        *offered,
        *{"money", "age", "mass", "area"}.intersection(field.tags),
    } - {""}
    measure = amount.measure or ("money" if amount.scaled else "")
    return flags(
        same_measure=measure in measures, other_measure=measure and measures and measure not in measures
    )


@lru_cache(_REMEMBERED_CHOICES)
def _as_period(text: str, today: date) -> Period | None:
    # As an option, 三月内 is a length of time and not March.
    text = re.sub("(?<!个)(?=月[之以]?内)", "个", fold(text))
    found = find_periods(f"{text}年" if text.isdigit() else text, today)
    return found[0] if len(found) == 1 and found[0].end - found[0].start >= len(text) - 2 else None


@lru_cache(_REMEMBERED_CHOICES)
def _as_amount(text: str) -> Amount | None:
    found = find_amounts(fold(text))
    return found[0] if len(found) == 1 and (found[0].bound is not Bound.EXACT or text[0].isdigit()) else None
