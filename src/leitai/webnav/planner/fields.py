"""Controls as the planner sees them: a group of radios is one field, and so is a box or a dropdown."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from leitai.webnav.controls import Control, Kind, OptionPath, Purpose
from leitai.webnav.planner import names
from leitai.webnav.planner.lexicon import caption_tags, fold
from leitai.webnav.planner.names import Name

Aliases = Mapping[str, Mapping[str, Sequence[str]]]
"""By a control's key and then by an option's text: other words for it, which demonstrations showed."""


class Role(StrEnum):
    TEXT = "text"
    DATE = "date"
    SELECT = "select"
    TREE = "tree"
    RADIO = "radio"
    CHECKBOX = "checkbox"
    TAB = "tab"


@dataclass(eq=False)
class Field:
    index: int
    role: Role
    control: Control
    """The box, or the first of a group."""
    caption: str
    names: tuple[Name, ...] = ()
    tags: tuple[str, ...] = ()
    choices: list["Choice"] = field(default_factory=list)
    upper: "Field | None" = None
    """On the lower end of a range: the upper end."""
    lower: "Field | None" = None
    twin: int = 0
    """How many fields before it have the same caption."""

    @property
    def is_box(self) -> bool:
        return self.role in (Role.TEXT, Role.DATE)

    @property
    def multiple(self) -> bool:
        return self.role in (Role.CHECKBOX, Role.TAB) or self.control.multiple

    @property
    def takes_text(self) -> bool:
        return self.role is Role.TEXT or (self.role in (Role.SELECT, Role.TREE) and self.control.searchable)

    @property
    def unit(self) -> str:
        """The unit shown at either end of its range."""
        ends = [end.control for end in (self, self.lower, self.upper) if end]
        units = (fold(end.unit) or names.box_unit(end.caption + end.placeholder) for end in ends)
        return next(filter(None, units), "")


@dataclass(frozen=True, eq=False)
class Choice:
    """An option of a dropdown or a tree, or one radio, checkbox or tab."""

    field: Field
    control: Control
    path: OptionPath
    names: tuple[Name, ...]

    def setting(self, on: bool = True) -> "Setting":
        return Setting(self.field.index, self.control.id, path=self.path, on=on)


class Setting(NamedTuple):
    """A text for a box, or a choice. It is small and hashable, since a search compares thousands."""

    field: int
    control: str
    text: str = ""
    path: OptionPath = ()
    on: bool = True


def is_nested(outer: Setting, inner: Setting) -> bool:
    """Whether one setting is an ancestor of another in a tree."""
    depth = len(outer.path)
    return outer.control == inner.control and 0 < depth < len(inner.path) and inner.path[:depth] == outer.path


def leaves(settings: Collection[Setting]) -> list[Setting]:
    """Settings without the ancestors that others imply."""
    return [one for one in settings if not any(is_nested(one, other) for other in settings)]


_ROLES = {
    Kind.TEXT: Role.TEXT,
    Kind.DATE: Role.DATE,
    Kind.SELECT: Role.SELECT,
    Kind.TREE: Role.TREE,
    Kind.RADIO: Role.RADIO,
    Kind.CHECKBOX: Role.CHECKBOX,
}


def key_of(control: Control) -> str:
    return control.key or control.caption


def build_fields(controls: Sequence[Control], aliases: Aliases) -> list[Field]:
    fields: dict[tuple[Role, str], Field] = {}
    sizes = Counter(map(_group_of, controls))
    for control in controls:
        role = _role(control)
        if role is None:
            continue
        grouped = role in (Role.RADIO, Role.CHECKBOX, Role.TAB)
        identity = _group_of(control) if grouped else control.id
        caption = control.group if grouped else control.caption
        owner = fields.setdefault((role, identity), Field(len(fields), role, control, caption))
        for path in [(control.caption,)] if grouped else control.option_paths():
            own = names.choice_names(path[-1], caption, switch=role is Role.CHECKBOX)
            own = tuple(name for name in own if name.kind != "off" or sizes[identity] == 1)
            learned = [Name(alias, "full") for alias in aliases.get(key_of(control), {}).get(path[-1], ())]
            owner.choices.append(Choice(owner, control, path, (*own, *learned)))
    built = list(fields.values())
    for owner in built:
        _add_own_parts(owner)
    _pair_ranges([box for box in built if box.is_box])
    _name(built)
    return built


def _add_own_parts(owner: Field) -> None:
    parts = names.own_parts([choice.path[-1] for choice in owner.choices], owner.caption)
    owner.choices = [
        replace(choice, names=names.distinct((*choice.names, *own))) if own else choice
        for choice, own in zip(owner.choices, parts, strict=True)
    ]


def _group_of(control: Control) -> str:
    return control.group_id or control.group or control.id


def _role(control: Control) -> Role | None:
    if control.purpose is Purpose.TAB:
        return Role.TAB
    # A link in a row of filters works as a radio. Any other leads away from the form.
    if control.kind is Kind.LINK and (control.group or control.group_id):
        return Role.RADIO
    return _ROLES.get(control.kind)


def _pair_ranges(boxes: Sequence[Field]) -> None:
    """Join the ends that the page joins, and neighbours such as 开始日期 and 结束日期."""
    by_id = {box.control.id: box for box in boxes}
    stated = [(box, by_id[box.control.range_end]) for box in boxes if box.control.range_end in by_id]
    for lower, upper in [*stated, *(pair for pair in pairwise(boxes) if _look_like_a_range(*pair))]:
        if not (lower.upper or lower.lower or upper.upper or upper.lower):
            lower.upper, upper.lower = upper, lower


def _look_like_a_range(first: Field, second: Field) -> bool:
    first_tags, second_tags = (set(_tags(box)) for box in (first, second))
    if "lower" in first_tags and "upper" in second_tags:
        return True
    ordered = (
        first.role is Role.DATE
        or first.control.numeric
        or bool(first_tags & {"time", "money", "age", "count"})
    )
    return ordered and first.role is second.role and names.plain(first.caption) == names.plain(second.caption)


def _tags(owner: Field) -> tuple[str, ...]:
    captions = (owner.caption, owner.control.placeholder)
    parts = [name.text for name in names.field_names(captions) if name.kind in ("full", "part", "core")]
    tags = {tag for part in parts for tag in caption_tags(part)}
    # A box for 企业名、人名或产品名 is a box for anything.
    return tuple(sorted(tags | ({"keyword"} if "、" in owner.caption + owner.control.placeholder else set())))


def _name(fields: Sequence[Field]) -> None:
    seen: Counter[str] = Counter()
    taken = {names.plain(owner.caption) for owner in fields}
    for owner in fields:
        # A placeholder that was copied from another field does not name this one.
        hint = owner.control.placeholder
        captions = [owner.caption, "" if names.plain(hint) in taken else hint]
        if other := owner.lower or owner.upper:
            captions += [names.range_stem(other.caption), owner.control.group]
        owner.names, owner.tags = names.field_names(captions), _tags(owner)
        identity = names.plain(owner.caption) or owner.control.caption
        owner.twin = 0 if owner.lower else seen[identity]
        seen[identity] += 1
