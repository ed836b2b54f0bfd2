"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

PAGE_ROWS = 25
MOST_DIGITS = 18  # what a 64-bit column holds

Row = TypeVar("Row")
Record = TypeVar("Record", bound=Model)


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    number: int
    last: int
    total: int


def whole_number(values: QueryDict, name: str) -> int:
    """Zero, when it is missing or is anything else."""
    text = values.get(name, "")
    return int(text) if text.isdecimal() and len(text) <= MOST_DIGITS else 0


def page_holding(position: int) -> int:
    return max(position - 1, 0) // PAGE_ROWS + 1


def fetched_page(request: HttpRequest, total: int, fetch: Callable[[int, int], Sequence[Row]]) -> Page[Row]:
    """`fetch` gets the number of rows to skip, and the number wanted."""
    last = page_holding(total)
    number = min(max(whole_number(request.GET, "page"), 1), last)
    return Page(list(fetch((number - 1) * PAGE_ROWS, PAGE_ROWS)) if total else [], number, last, total)


def sliced(records: QuerySet[Record], start: int, count: int) -> list[Record]:
    """For an order that no index gives: the ids are sorted alone, and only the chosen rows are joined."""
    return list(records.filter(pk__in=list(records.values_list("pk", flat=True)[start : start + count])))


def numbered_page(request: HttpRequest, records: QuerySet[Record]) -> Page[Record]:
    return fetched_page(request, records.count(), lambda start, count: list(records[start : start + count]))
