"""Which button finishes a form, and which fields go with which search button."""

from collections.abc import Sequence

from leitai.webnav.controls import Control, Kind, Purpose
from leitai.webnav.page import ActionError, Form
from leitai.webnav.page.options import plain

PLAIN_SEARCHES = ("查询", "搜索", "检索")


def _searches(controls: Sequence[Control]) -> list[Control]:
    """A link that says 查询 is a menu's, unless the page has no such button."""
    searches = [control for control in controls if control.purpose is Purpose.SEARCH]
    buttons = [control for control in searches if control.kind is Kind.BUTTON]
    return buttons or [link for link in searches if link.caption in PLAIN_SEARCHES]


def separate_forms(form: Form, controls: Sequence[Control]) -> list[list[Control]]:
    """The controls once for each search button, without the fields that stand closer to another."""
    searches = _searches(controls)
    if len(searches) < 2:
        return []
    fields = [control for control in controls if control.purpose is None]
    closeness = form.closeness(searches, fields)
    best = [max(column) for column in zip(*closeness, strict=True)]
    strangers = [
        {field.id for field, near, most in zip(fields, row, best, strict=True) if near < most}
        for row in closeness
    ]
    return [[control for control in controls if control.id not in others] for others in strangers]


def finishing_search(controls: Sequence[Control]) -> Control | None:
    """The search that Enter stands for, where no page is at hand to ask."""
    return next(iter(_searches(controls)), None)


def is_named(control: Control, caption: str) -> bool:
    return plain(caption) in (plain(control.caption), plain(control.key))


def finishing_button(
    form: Form, controls: Sequence[Control], filled: Sequence[Control], press: str | None
) -> Control:
    """The search button that belongs with the filled fields, or the button that the user named."""
    buttons = [control for control in controls if control.purpose and form.is_on_show(control)]
    fields = [field for field in filled if not field.purpose] or [c for c in controls if not c.purpose]
    nearness = dict(zip(buttons, map(sum, form.closeness(buttons, fields)), strict=True))
    candidates = [button for button in buttons if is_named(button, press)] if press else _searches(buttons)
    best = max(
        candidates, key=lambda button: (nearness[button], button.caption in PLAIN_SEARCHES), default=None
    )
    commits = [button for button in buttons if button.purpose is Purpose.COMMIT]
    nearest = max(commits, key=nearness.__getitem__, default=None)
    if press:
        if best is None:
            offered = "、".join(dict.fromkeys(b.caption for b in buttons if b.kind is Kind.BUTTON))
            raise ActionError(f"The page has no button {press}. It has: {offered or 'none'}.")
        return best
    if best and not (nearest and _is_another_forms(form, best, nearest, fields, controls)):
        return best
    cure = (
        f"To finish with {nearest.caption}, pass --press {nearest.caption}"
        if nearest
        else "Name one with --press"
    )
    raise ActionError(f"The form has no search button. {cure}.")


def _is_another_forms(
    form: Form, search: Control, commit: Control, fields: Sequence[Control], controls: Sequence[Control]
) -> bool:
    """The fields go with a button that commits, and the search button goes with other fields."""
    to_search, to_commit = map(sum, form.closeness([search, commit], fields))
    others = [control for control in controls if not control.purpose and control not in fields]
    (to_others,) = form.closeness([search], others)
    return to_commit > to_search and max(to_others, default=0) * len(fields) > to_search
