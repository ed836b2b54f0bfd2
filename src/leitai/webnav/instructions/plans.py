"""An example as a planner meets it, with no browser: the page's controls, and the right plan over them."""

from collections.abc import Iterator, Sequence

from leitai.webnav.controls import Control, Kind, Option, Plan, Purpose, Step
from leitai.webnav.instructions.generator import Example
from leitai.webnav.instructions.sentence import TAB
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites.model import Branches, FieldKind, Site, branches
from leitai.webnav.sites.nodes import Node, form_nodes

DATE_FORMATS = {
    FieldKind.DATE: "%Y-%m-%d",
    FieldKind.DATES: "%Y-%m-%d",
    FieldKind.MOMENT: "%Y-%m-%d %H:%M:%S",
}


def controls_for(site: Site, example: Example) -> list[Control]:
    """The unfolded form, with only the example's tab and parent dropdowns set."""
    tab = example.query.tab
    controls = [
        _button(other.caption, Purpose.TAB, group_id="tabs", checked=other.caption == tab)
        for other in site.tabs
    ]
    for nodes in form_nodes(site, tab).values():
        parent_choice = example.query.values.get(nodes[0].field.parent, ("",))[0]
        controls += (_control(node, parent_choice, tab) for node in nodes)
    buttons = {site.buttons.search: Purpose.SEARCH, site.buttons.reset: Purpose.RESET}
    return controls + [_button(caption, purpose) for caption, purpose in buttons.items() if caption]


def plan_for(site: Site, example: Example) -> Plan:
    controls = {control.id: control for control in controls_for(site, example)}
    steps = [Step(controls[example.query.tab], source=example.sources[TAB])] if TAB in example.sources else []
    for wish in example.wishes:
        own = [control for control in controls.values() if control.id.startswith(f"{wish.field.id}/")]
        steps += _steps(wish, own, example.sources[wish.field.id])
    return Plan(tuple(steps))


def _steps(wish: Wish, controls: Sequence[Control], source: str) -> Iterator[Step]:
    kind = wish.field.kind
    if kind.is_row:
        yield from (Step(control, source=source) for control in controls if control.caption in wish.values)
    elif kind.is_list:
        paths = ((*choice.ancestors, choice.text) for choice in wish.choices)
        yield Step(controls[0], options=tuple(paths), source=source)
    else:
        boxes = zip(controls, wish.values, strict=True)
        yield from (Step(control, text=value, source=source) for control, value in boxes if value)


def _button(caption: str, purpose: Purpose, group_id: str = "", checked: bool = False) -> Control:
    return Control(
        caption, Kind.BUTTON, caption, caption, group_id=group_id, checked=checked, purpose=purpose
    )


def _control(node: Node, parent_choice: str, tab: str) -> Control:
    field, position = node.field, node.position
    control_id, kind = f"{field.id}/{position}", Kind(node.type.value)
    if field.kind.is_row:
        return Control(
            control_id,
            kind,
            node.caption,
            node.key,
            group=field.caption,
            group_id=field.id,
            section=tab,
            checked=node.caption == field.default,
            purpose=Purpose.OTHER if kind is Kind.LINK else None,
        )
    return Control(
        control_id,
        kind,
        node.caption,
        node.key,
        placeholder=field.placeholders[position] if field.placeholders else "",
        unit=field.unit,
        section=tab,
        options=_options(branches(field.offered(parent_choice))),
        multiple=field.multiple,
        range_start=f"{field.id}/0" if field.kind.is_range and position else "",
        range_end=f"{field.id}/1" if field.kind.is_range and not position else "",
        date_format=DATE_FORMATS.get(field.kind, ""),
    )


def _options(level: Branches) -> tuple[Option, ...]:
    return tuple(Option(text, _options(children)) for text, children in level.items())
