"""A phone's date picker: a wheel for the year, one for the month, and perhaps for the day and the time."""

import re

from leitai.webnav.page.moments import UNITS, Moment
from leitai.webnav.page.popup import Contents, Popup
from leitai.webnav.page.world import ActionError

_YEAR = re.compile(r"(19|20|21)\d\d\s*年?")
_NUMBER = re.compile(r"(\d+)\s*[年月日号时点分秒]?")
_FORMATS = {2: "%Y-%m", 3: "%Y-%m-%d", 5: "%Y-%m-%d %H:%M", 6: "%Y-%m-%d %H:%M:%S"}
"""By the number of wheels."""


def format_of_wheels(contents: Contents | None) -> str:
    """Empty for a pop-up that is no such picker."""
    rows = contents.rows if contents and contents.wheels else []
    if rows and all((_NUMBER if row.column else _YEAR).fullmatch(row.text) for row in rows):
        return _FORMATS.get(rows[-1].column + 1, "")
    return ""


def turn_to(popup: Popup, moment: Moment, form: str) -> None:
    """From the year down, since the days on offer follow the month."""
    for column, unit in enumerate(UNITS[: form.count("%")]):
        rows = contents.rows if (contents := popup.look()) else []
        places = {
            int(number[1]): place
            for place, row in enumerate(rows)
            if row.column == column and (number := _NUMBER.fullmatch(row.text))
        }
        if moment.part(unit) not in places:
            raise ActionError(f"it offers no {moment.written(form)}")
        popup.call("clickRows", [places[moment.part(unit)]], "label")
        popup.field.settle()
    popup.confirm()
