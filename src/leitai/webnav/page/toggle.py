"""Switches a radio, a checkbox, a tab or one of a row of choices, and checks that it switched."""

from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import ActionError, GoneError

WAYS = range(3)


def switch(field: Sighting, checked: bool) -> None:
    def took() -> bool:
        try:
            return field.state_now().checked == checked
        except GoneError:
            return False

    if took():
        return
    # A drawn choice is clicked only once: it may have taken the click without showing it.
    for way in WAYS[:1] if field.family == "choice" else WAYS:
        if field.call("flip", way) and field.until(took):
            return
    if field.family == "choice":
        # A shortcut such as 近7天 shows nothing itself, and fills the date boxes.
        if checked and field.call("hasFilledBoxes"):
            return
        if not field.call("hasAnswered") and field.use_mouse(click=True) and field.until(took):
            return
    raise ActionError("it did not switch " + ("on" if checked else "off"))
