"""Decides what an instruction asks for: which fields, and their values."""

from collections.abc import Callable, Mapping, Sequence

from leitai.webnav.instructions import dates, quantities
from leitai.webnav.instructions.voice import Voice
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites.model import Field, FieldKind
from leitai.webnav.sites.words import invent

FIELD_COUNTS = (1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9)
CHOICE_COUNTS = (1, 1, 1, 2, 2, 3)
ALL_BUT_ONE_SHARE = 0.08
MAX_OPTIONS_FOR_ALL_BUT_ONE = 5
DEFAULT_REDRAW_SHARE = 0.6


def draw_wishes(fields: Sequence[Field], voice: Voice) -> list[Wish]:
    """Wishes for some of a form's fields, in the form's order."""
    wanted = _draw_fields(fields, voice)
    wishes: dict[str, Wish] = {}
    for field in fields:
        if field.id in wanted:
            parent_choice = wishes[field.parent].values[0] if field.parent else ""
            wish = _choose(field, voice, parent_choice) if field.options else _BOXES[field.kind](field, voice)
            wishes[field.id] = wish
    return list(wishes.values())


def is_sensible(wishes: Sequence[Wish]) -> bool:
    """Nobody travels from a place to itself, or comes back before leaving."""
    texts = [wish.values for wish in wishes if wish.field.kind is FieldKind.TEXT]
    days = [wish.values for wish in wishes if wish.field.kind is FieldKind.DATE]
    return len(set(texts)) == len(texts) and days == sorted(days)


def _draw_fields(fields: Sequence[Field], voice: Voice) -> set[str]:
    count = voice.random.choice(FIELD_COUNTS)
    wanted = {field.id for field in fields if field.required}
    ruled_out: set[str] = set()
    for field in voice.random.sample(fields, len(fields)):
        if len(wanted) < count and field.id not in ruled_out and wanted.isdisjoint(field.excludes):
            wanted.update(filter(None, (field.id, field.parent)))
            ruled_out.update(field.excludes)
    return wanted


def _choose(field: Field, voice: Voice, parent_choice: str) -> Wish:
    offered = field.offered(parent_choice)
    # People seldom ask for what the page has chosen already.
    if field.default and voice.chance(DEFAULT_REDRAW_SHARE):
        offered = tuple(option for option in offered if option.text != field.default)
    count = voice.random.choice(CHOICE_COUNTS) if field.takes_several else 1
    is_short = field.takes_several and field.named and len(offered) <= MAX_OPTIONS_FOR_ALL_BUT_ONE
    if is_short and voice.chance(ALL_BUT_ONE_SHARE):
        count = len(offered) - 1
    choices = tuple(voice.random.sample(offered, min(count, len(offered))))
    return Wish(field, tuple(choice.text for choice in choices), choices=choices)


def _text(field: Field, voice: Voice) -> Wish:
    value = invent(field.values, voice.random)
    return Wish(field, (value,), value.replace(field.separator, ""))


_BOXES: Mapping[FieldKind, Callable[[Field, Voice], Wish]] = {
    FieldKind.TEXT: _text,
    FieldKind.NUMBER: quantities.number,
    FieldKind.NUMBERS: quantities.numbers,
    FieldKind.DATE: dates.day,
    FieldKind.DATES: dates.days,
    FieldKind.MOMENT: dates.moment,
}
