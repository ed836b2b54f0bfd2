"""Turns sightings, with what opening them showed, into controls under the competition's keys."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from leitai.webnav.controls import Control, Kind, Purpose
from leitai.webnav.page.moments import split_range
from leitai.webnav.page.probe import Findings
from leitai.webnav.page.sighting import Sighting

UPPER_END = "→"
"""Ends the id of the second control that a box for a whole range stands for."""


def controls_of(seen: Iterable[tuple[Sighting, Findings]]) -> list[Control]:
    controls = [end for field, findings in seen for end in _ends(_control(field, findings), findings)]
    return _keyed(_own_names(controls))


def _control(field: Sighting, findings: Findings) -> Control:
    values = [value for value in field.state.values if value != findings.prompt]
    purpose = Purpose.TAB if field.kind == "tab" else Purpose(field.purpose) if field.purpose else None
    if findings.kind is Kind.BUTTON and purpose is None:
        # A menu of actions is no field: choosing from it would carry one out.
        return Control(
            field.page_id, Kind.BUTTON, field.placeholder or "、".join(values), purpose=Purpose.COMMIT
        )
    own_caption = findings.prompt and not field.labelled
    return Control(
        id=field.page_id,
        kind=findings.kind,
        caption=findings.prompt if own_caption else field.caption,
        group=field.group,
        group_id=field.qualified(field.group_id),
        placeholder=findings.prompt or field.placeholder,
        unit=field.unit,
        section=field.section,
        options=findings.options,
        multiple=findings.multiple,
        searchable=findings.searchable,
        value="、".join(values),
        checked=field.state.checked,
        disabled=field.state.disabled,
        range_start=field.qualified(field.range_start),
        range_end=field.qualified(field.range_end),
        date_format=findings.date_format,
        numeric=field.numeric,
        purpose=purpose,
    )


def _ends(control: Control, findings: Findings) -> Iterator[Control]:
    if not findings.holds_range:
        yield control
        return
    start, end = split_range(control.value) or ("", "")
    yield replace(control, value=start, range_end=control.id + UPPER_END)
    yield replace(control, id=control.id + UPPER_END, value=end, range_start=control.id)


def _own_names(controls: list[Control]) -> list[Control]:
    """In a row of dropdowns that each show their own name, the text before the first names the row."""
    rows = {control.group for control in controls if control.kind in (Kind.SELECT, Kind.TREE)}

    def heads_row(control: Control) -> bool:
        named = control.placeholder and not control.placeholder.startswith(("请", "-"))
        return bool(named and control.options and not control.group and control.caption in rows - {""})

    return [replace(c, caption=c.placeholder, group=c.caption) if heads_row(c) else c for c in controls]


def _keyed(controls: list[Control]) -> list[Control]:
    """Links and buttons are numbered apart from inputs, so that a menu's 公司 does not rename a radio's."""

    def name(control: Control) -> tuple[str, bool, bool]:
        return control.caption or control.value, control.kind is Kind.LINK, control.kind is Kind.BUTTON

    totals = Counter(map(name, controls))
    seen: Counter[tuple[str, bool, bool]] = Counter()
    keyed = []
    for control in controls:
        seen[name(control)] += 1
        suffix = f"_{seen[name(control)]}" if totals[name(control)] > 1 else ""
        keyed.append(replace(control, key=name(control)[0] + suffix))
    return keyed
