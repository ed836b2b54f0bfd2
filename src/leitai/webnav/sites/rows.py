"""Invents the rows that a search finds. They agree with the query, and equal queries find equal rows."""

from contextlib import suppress
from datetime import date, timedelta
from random import Random

from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.sites.model import Field, FieldKind, Site
from leitai.webnav.sites.query import Query
from leitai.webnav.sites.words import invent

PAGE_ROWS = 10
PAST_DAYS = 700
FUTURE_DAYS = 30
WILDCARDS = ("不限", "全部", "全国")


def find_rows(site: Site, query: Query) -> list[list[str]]:
    random = Random(repr(query))
    count = random.randint(3, PAGE_ROWS) if query.values else PAGE_ROWS
    return [_row(site, query, random) for _ in range(count)]


def _row(site: Site, query: Query, random: Random) -> list[str]:
    record = {"tab": query.tab}
    for field in site.fields:
        record[field.id] = _cell(field, query, record, random)
    return [invent(pattern, random, record) for pattern in site.columns_of(query.tab).values()]


def _cell(field: Field, query: Query, record: dict[str, str], random: Random) -> str:
    given = query.values.get(field.id, ())
    if field.kind.is_range:
        least, greatest = (*given, "", "")[:2]
        return (_day if field.kind is FieldKind.DATES else _number)(field, least, greatest, random)
    if wanted := [value for value in given if not _is_wildcard(value)]:
        return random.choice(wanted)
    if field.options:
        offered = field.offered(record.get(field.parent, "")) or field.options
        return random.choice([option.text for option in offered if not _is_wildcard(option.text)])
    if field.kind is FieldKind.TEXT:
        return invent(field.values, random)
    return (_number if field.kind is FieldKind.NUMBER else _day)(field, "", "", random)


def _is_wildcard(text: str) -> bool:
    return any(word in text for word in WILDCARDS)


def _day(field: Field, first: str, last: str, random: Random) -> str:
    reach = timedelta(FUTURE_DAYS if field.future else PAST_DAYS)
    with suppress(ValueError, OverflowError):
        end = date.fromisoformat(last) if last else COMPETITION_DAY + reach * field.future
        start = date.fromisoformat(first) if first else end - reach
        return (start + timedelta(random.randint(0, max(0, (end - start).days)))).isoformat()
    return first or last


def _number(field: Field, least: str, greatest: str, random: Random) -> str:
    with suppress(ValueError):
        low, high = float(least or field.span[0]), float(greatest or field.span[1])
        return f"{random.uniform(low, high):.{0 if field.span[2] >= 1 else 1}f}"
    return least or greatest
