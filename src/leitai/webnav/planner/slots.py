"""Plan from slots, in which the user names each field and its value."""

from collections.abc import Mapping, Sequence
from datetime import date

from leitai.webnav.controls import Control, Kind, Plan, Step
from leitai.webnav.planner.amounts import Bound, find_amounts
from leitai.webnav.planner.fields import Choice, Field, Role, build_fields, key_of
from leitai.webnav.planner.lexicon import fold, gist
from leitai.webnav.planner.names import plain
from leitai.webnav.planner.periods import find_periods

_ON = {"", "是", "true", "1", "on", "yes"}
_OFF = {"否", "false", "0", "off", "no"}


def plan_slots(slots: Mapping[str, str | list[str]], controls: Sequence[Control], today: date) -> Plan:
    """A slot is named by a key, a caption or a placeholder. What is unclear is left over, not guessed."""
    fields = build_fields(controls, {})
    buttons = {key_of(control) for control in controls if control.kind is Kind.BUTTON}
    steps: list[Step] = []
    leftover = []
    for name, slot in slots.items():
        values = slot if isinstance(slot, list) else [slot]
        source = f"{name}={'、'.join(values)}" if slot else name
        own = _click(name, values, fields) or _fill(name, values, fields, today)
        steps += [Step(step.control, step.text, step.options, step.checked, source) for step in own]
        if not own and name not in buttons:
            leftover.append(source)
    return Plan(tuple(steps), tuple(leftover))


def _click(name: str, values: Sequence[str], fields: Sequence[Field]) -> list[Step]:
    """A radio, checkbox or tab that is named by its own text."""
    value = fold("".join(values))
    choices = [
        choice
        for field in fields
        if field.role in (Role.RADIO, Role.CHECKBOX, Role.TAB)
        for choice in field.choices
    ]
    found = [choice for choice in choices if key_of(choice.control) == name] or _matching(name, choices)
    if len(found) != 1 or not (value in _ON or (value in _OFF and found[0].field.role is Role.CHECKBOX)):
        return []
    return [Step(found[0].control, checked=value in _ON)]


def _fill(name: str, values: Sequence[str], fields: Sequence[Field], today: date) -> list[Step]:
    found = [
        field for field in fields if key_of(field.control) == name and field.caption == field.control.caption
    ]
    found = found or [field for field in fields if not field.lower and plain(field.caption) == plain(name)]
    found = found or [field for field in fields if plain(field.control.placeholder) == plain(name)]
    found = found or [
        field
        for field in fields
        if not field.lower and gist(plain(name)) in {gist(one.text) for one in field.names}
    ]
    return fill(found[0], list(values), today) if len(found) == 1 else []


def fill(field: Field, value: str | list[str] | bool | None, today: date) -> list[Step]:
    """The steps that give a field a value, or none if it cannot hold it."""
    if not isinstance(value, str | list):
        return [Step(field.control, checked=bool(value))] if field.role is Role.CHECKBOX else []
    values = value if isinstance(value, list) else [value]
    return _write(field, values, today) if field.is_box else _choose(field, list(dict.fromkeys(values)))


def _write(field: Field, values: Sequence[str], today: date) -> list[Step]:
    if field.upper and len(values) == 2:
        lower, upper = (
            _ends(end, value, today) for end, value in zip((field, field.upper), values, strict=True)
        )
        return (
            [Step(field.control, lower[0]), Step(field.upper.control, upper[-1])] if lower and upper else []
        )
    ends = _ends(field, values[0], today) if len(values) == 1 else ()
    if len(ends) == 2 and field.upper:
        return [Step(end.control, text) for end, text in zip((field, field.upper), ends, strict=True) if text]
    return [Step(field.control, ends[-1])] if len(ends) == 1 or (ends and field.lower) else []


def _ends(field: Field, value: str, today: date) -> tuple[str, ...]:
    """A value as one text, or as the two ends of a stretch. A date that cannot be read gives none."""
    if field.role is Role.DATE and value:
        periods = find_periods(fold(f"{value}年" if len(value) == 4 and value.isdigit() else value), today)
        if len(periods) != 1:
            return ()
        first, last = periods[0].ends()
        whole = periods[0].single and (first == last or not (field.upper or field.lower))
        return (periods[0].whole(),) if whole else (first, last)
    amounts = find_amounts(fold(value)) if field.upper else []
    if (
        len(amounts) == 1
        and amounts[0].bound is not Bound.EXACT
        and amounts[0].end - amounts[0].start == len(value)
    ):
        return tuple(
            "" if end is None else amounts[0].written(end, field.unit)
            for end in (amounts[0].low, amounts[0].high)
        )
    return (value,)


def _choose(field: Field, values: Sequence[str]) -> list[Step]:
    found = [_matching(value, field.choices) for value in values]
    if len(values) > 1 and not field.multiple:
        return []
    if field.role not in (Role.SELECT, Role.TREE):
        return [Step(own[0].control) for own in found] if all(len(own) == 1 for own in found) else []
    if any(len(own) > 1 or not (own or field.control.searchable) for own in found):
        return []
    return [
        Step(
            field.control,
            options=tuple(own[0].path if own else (value,) for own, value in zip(found, values, strict=True)),
        )
    ]


def _matching(value: str, choices: Sequence[Choice]) -> list[Choice]:
    """The choices with that text or path, or failing those the ones that mean the same."""
    exact = [choice for choice in choices if value in (choice.path[-1], "/".join(choice.path))]
    return exact or [
        choice for choice in choices if gist(fold(value)) in {gist(name.text) for name in choice.names}
    ]
