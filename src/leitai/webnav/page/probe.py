"""Opens a field to learn what it is and what it offers, and leaves it as it was."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from leitai.webnav.controls import Control, Kind, Option
from leitai.webnav.page.date_wheels import format_of_wheels
from leitai.webnav.page.dropdown import choose, shows
from leitai.webnav.page.moments import CALENDAR_FORMATS, format_in, split_range
from leitai.webnav.page.options import OptionWalk
from leitai.webnav.page.popup import Calendar, Contents, Popup
from leitai.webnav.page.provinces import are_provinces, provinces_for, with_cities
from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.textbox import write
from leitai.webnav.page.world import ActionError

KINDS = {
    "text": Kind.TEXT,
    "date": Kind.DATE,
    "select": Kind.SELECT,
    "tree": Kind.TREE,
    "radio": Kind.RADIO,
    "checkbox": Kind.CHECKBOX,
    "tab": Kind.BUTTON,
    "button": Kind.BUTTON,
    "link": Kind.LINK,
}
RANGE_BOX_PX = 180
_DATE_WORDS = re.compile(r"日期|时间$|年月|月份|生日|yyyy", re.IGNORECASE)
_DATE_HINTS = re.compile(r"[年月日期]|时间|开始|结束|[起止]|date|time", re.IGNORECASE)
_DATED_VALUE = re.compile(r"(19|20)\d\d\D(0?\d|1[0-2])(?!\d)|\D*yyyy", re.IGNORECASE)
_RANGE_WORDS = re.compile(r"范围|区间|起止|时间段|开始.*结束|\S [-~至] \S|^[-~至]$")


@dataclass(frozen=True)
class Findings:
    kind: Kind
    options: tuple[Option, ...] = ()
    complete: bool = True
    """No branch was left folded, and no list unscrolled, for lack of time."""
    multiple: bool = False
    searchable: bool = False
    date_format: str = ""
    holds_range: bool = False
    """One box takes both ends of a range."""
    prompt: str = ""
    """What a dropdown shows that is none of its options: its own caption."""
    disturbed: bool = False
    """Opening it changed its value, and it would not go back."""


def at_sight(field: Sighting) -> Findings:
    """What is known without touching the page."""
    if field.acts:
        return Findings(Kind.BUTTON)
    kind = KINDS[field.kind]
    form = field.native_format or _stated_format(field)
    if field.family == "typed" and not field.numeric and (kind is Kind.TEXT or not field.editable):
        kind = Kind.DATE if _is_named_a_date(field) or form else kind
    if kind is Kind.DATE:
        return Findings(kind, date_format=form, holds_range=bool(split_range(" ".join(field.state.values))))
    options = tuple(map(Option, dict.fromkeys(field.options)))
    return Findings(kind, options, multiple=field.multiple, searchable=kind is Kind.SELECT and field.editable)


def _is_named_a_date(field: Sighting) -> bool:
    return any(_DATE_WORDS.search(name) for name in (field.placeholder, field.caption))


def is_date_by_class_only(field: Sighting) -> bool:
    """A text box may share a style with the date boxes beside it."""
    signs = (field.native_format, field.range_start, field.range_end, _stated_format(field))
    return (
        field.kind == "date" and not any(signs) and not _DATE_HINTS.search(field.caption + field.placeholder)
    )


def needs_opening(field: Sighting) -> bool:
    if field.state.disabled or field.family == "native":
        return False
    return field.family == "tree" or field.unsure or (field.family == "dropdown" and len(field.options) <= 1)


def probe(field: Sighting, hint: str, seconds: float, *, thorough: bool) -> Findings:
    before, typed = field.state_now().values, _typed_text(field)
    with field.session.guarded(field.world):
        with Popup(field) as popup:
            findings = _findings(field, popup, hint, seconds, thorough)
        if field.state_now().values == before:
            return findings
        _put_back(field, findings, before)
    face = field.state_now().values
    chosen = any(shows(face, text) != shows(before, text) for text in _texts(findings.options))
    written = field.editable and not findings.options and face not in ([], before)
    return replace(findings, disturbed=chosen or written or _typed_text(field) != typed)


def _texts(options: tuple[Option, ...]) -> list[str]:
    return [path[-1] for path in Control("", Kind.TREE, "", options=options).option_paths()]


def _typed_text(field: Sighting) -> str:
    return str(field.call("typedText")) if field.family == "typed" else ""


def _findings(field: Sighting, popup: Popup, hint: str, seconds: float, thorough: bool) -> Findings:
    guess, contents = at_sight(field), popup.open()
    if contents and contents.calendar:
        return calendar_findings(field, contents, contents.calendar)
    if form := format_of_wheels(contents):
        return Findings(Kind.DATE, date_format=form)
    if contents is None and field.editable and is_date_by_class_only(field):
        return Findings(Kind.TEXT)
    if contents is None and guess.kind is Kind.SELECT:
        return replace(guess, searchable=popup.call("canFilter"))
    if (
        contents is None
        or (field.editable and field.kind == "text")
        or (guess.kind is Kind.DATE and (not contents.rows or _takes_any_date(field)))
    ):
        return guess
    if contents.acts:
        return Findings(Kind.BUTTON)
    # Opening a branch may choose it, and the words tell which provinces matter.
    if hint and not thorough and are_provinces(row.text for row in contents.rows if row.sideways):
        seconds = 0
    options, complete = OptionWalk(popup).read(" ".join([hint, *provinces_for(hint).values()]), seconds)
    if contents.stepped:
        options = with_cities(options, hint)
    nested = any(option.children or option.folded for option in options)
    face = field.state.values
    named = not face or any(shows(face, text) or shows([text], face[0]) for text in _texts(options))
    return Findings(
        Kind.TREE if nested else Kind.SELECT,
        options,
        complete,
        multiple=contents.multiple
        or field.multiple
        or (contents.confirmable and not (nested or contents.wheels)),
        searchable=contents.searchable,
        prompt="" if named or field.family != "dropdown" or (not complete and field.labelled) else face[0],
    )


def _takes_any_date(field: Sighting) -> bool:
    """Its list holds only shortcuts."""
    return (field.editable and _is_named_a_date(field)) or "yyyy" in field.settings.lower()


def calendar_findings(field: Sighting, contents: Contents, calendar: Calendar) -> Findings:
    form = CALENDAR_FORMATS[calendar.unit] + (
        " %H:%M:%S" if calendar.timed and calendar.unit == "day" else ""
    )
    findings = Findings(Kind.DATE, date_format=_stated_format(field) or form)
    if field.range_start or field.range_end:
        return findings
    # A calendar for a single day may show two months as well.
    says_range = _RANGE_WORDS.search(field.placeholder) or re.search(
        r"range(?!\w*=false)", field.settings, re.I
    )
    two_sheets = len(calendar.sheets) > 1 and (contents.confirmable or field.rect[2] >= RANGE_BOX_PX)
    if field.state.values and not field.state.values[0].startswith("请"):
        return replace(findings, holds_range=bool(split_range(" ".join(field.state.values))))
    return replace(findings, holds_range=bool(says_range or two_sheets or calendar.ranged))


def _stated_format(field: Sighting) -> str:
    patterns = " ".join(re.findall(r"[^='\"]*yyyy[^='\"]*", field.settings, re.IGNORECASE))
    dated = filter(_DATED_VALUE.match, field.state.values)
    return format_in(*dated, field.placeholder, patterns) if field.family != "native" else ""


def _put_back(field: Sighting, findings: Findings, before: list[str]) -> None:
    """Opening a branch can choose it, and some calendars write today into an empty box."""
    with suppress(ActionError):
        if findings.kind in (Kind.SELECT, Kind.TREE):
            choose(field, [tuple(re.split(r"\s*/\s*", value)) for value in before], findings.multiple)
    with suppress(ActionError):
        if field.family == "typed" and field.state_now().values != before:
            write(field, " ".join(before))
