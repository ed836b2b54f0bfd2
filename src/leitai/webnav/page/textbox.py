"""Types into a box, picks the suggestion that a page may insist on, and checks that the text stayed."""

import re
from contextlib import suppress
from decimal import Decimal, InvalidOperation

from leitai.webnav.page.dropdown import best_match
from leitai.webnav.page.options import plain
from leitai.webnav.page.popup import Popup
from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import ActionError


def write(field: Sighting, text: str) -> None:
    if _same(_text_of(field), text):
        return
    picked = _type(field, text, loosely=False)
    if not picked and text and not _same(_text_of(field), text):
        # A box that drops free text takes only its own suggestions.
        picked = _type(field, text, loosely=True)
    state = field.state_now()
    held = " ".join(state.values)
    if not _same(held, text) and not (picked and held and _overlaps(held, picked)):
        raise ActionError(f"it holds {held or 'nothing'} after {text} was typed")
    if state.complaint:
        raise ActionError(state.complaint)


def _type(field: Sighting, text: str, *, loosely: bool) -> str:
    """Gives the suggestion that was picked, if any."""
    with field.session.guarded(field.world), Popup(field) as popup:

        def suggestion(*, loosely: bool) -> int | None:
            rows = contents.rows if (contents := popup.look()) else []
            return best_match([row.text for row in rows], text, loosely=loosely)

        if loosely:
            # Some offer them only after a click.
            field.call("press")
            field.settle()
        field.call("type", text)
        field.until(lambda: suggestion(loosely=False) is not None)
        place = suggestion(loosely=loosely) if text and popup.contents else None
        if place is None or popup.contents is None:
            return ""
        picked = popup.contents.rows[place].text
        popup.call("clickRows", [place], "label")
        field.settle()
        return picked


def _text_of(field: Sighting) -> str:
    return " ".join(field.state_now().values)


def _overlaps(held: str, picked: str) -> bool:
    return plain(held) in plain(picked) or any(plain(word) in plain(held) for word in picked.split())


def _same(held: str, text: str) -> bool:
    """A page may group digits, or add decimals or a currency sign. A code's leading zeros count."""
    if plain(held) == plain(text) or (text.isdigit() and re.sub(r"[\s-]", "", held) == text):
        return True
    with suppress(InvalidOperation):
        return not re.match(r"0\d", text) and Decimal(re.sub(r"[,¥￥$%元\s]", "", held)) == Decimal(text)
    return False
