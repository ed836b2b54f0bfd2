"""Sets a date, or both ends of a range: through the page's calendar, or else by typing."""

import time
from collections.abc import Callable, Sequence

from leitai.webnav.page.calendar import CalendarPages
from leitai.webnav.page.date_wheels import format_of_wheels, turn_to
from leitai.webnav.page.moments import CALENDAR_FORMATS, Moment, split_range
from leitai.webnav.page.popup import Contents, Popup
from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import ActionError

TYPING_SECONDS = 3.0
RANGE_SEPARATORS = (" - ", " ~ ", " 至 ")
OTHER_FORMATS = ("%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M", "%Y/%m/%d", "%Y年%m月%d日", "%Y%m%d")


class DateEntry:
    """One date for one box, two dates for two boxes that share a calendar, or two dates for one box."""

    def __init__(
        self,
        boxes: Sequence[Sighting],
        moments: Sequence[Moment],
        form: str,
        on_open: Callable[[Sighting, Contents | None], None] | None = None,
    ) -> None:
        self.boxes = boxes
        self.moments = moments
        self.form = form
        self.on_open = on_open

    def run(self) -> None:
        if not self.attempt():
            raise ActionError(f"it holds {' '.join(self._texts()).strip() or 'nothing'} instead")

    def attempt(self) -> bool:
        if self.holds():
            return True
        # The calendar writes in the page's own format and reaches its model. Few have a clock as simple.
        ways = [self._pick, self._type]
        if self.boxes[0].native_format:
            ways = [self._type]
        elif self.boxes[0].editable and (
            self.moments[0].timed or ("%H" in self.form and self.moments[-1].closes_range)
        ):
            ways.reverse()
        return any(way() for way in ways)

    def _texts(self) -> list[str]:
        return [" ".join(box.state_now().values) for box in self.boxes]

    def holds(self) -> bool:
        texts = self._texts()
        texts = split_range(texts[0]) if len(texts) < len(self.moments) else texts
        pairs = zip(self.moments, texts, strict=False)
        return bool(texts) and all(moment.is_shown_by(text, self.form) for moment, text in pairs)

    def _took(self) -> bool:
        """Checked with the focus gone, when a widget puts back what its model holds."""
        self.boxes[0].settle()
        return self.holds() and not any(box.state_now().complaint for box in self.boxes)

    def _pick(self) -> bool:
        with Popup(self.boxes[0]) as popup:
            contents = popup.open()
            if self.on_open:
                self.on_open(self.boxes[0], contents)
            if (form := format_of_wheels(contents)) and len(self.moments) == 1:
                self.form = form
                turn_to(popup, self.moments[0], form)
                return self._took()
            if not contents or not contents.calendar:
                return False
            self.form = self.form or CALENDAR_FORMATS[contents.calendar.unit]
            pages = CalendarPages(popup, contents.calendar)
            for moment in self.moments:
                if moment is not self.moments[0] and len(self.boxes) > 1 and not popup.call("isPopupOpen"):
                    # The ends turn out to have a calendar each.
                    return DateEntry(self.boxes[1:], [moment], self.form)._pick() and self.holds()
                if not pages.pick(moment, last=moment is not self.moments[0]):
                    return False
                last = moment is self.moments[-1]
                popup.field.until(self.holds if last else bool, timers=False)
                # With a clock, each end of a range is confirmed by itself.
                if (last or len(contents.calendar.sheets) < 2) and popup.call("confirmPopup"):
                    popup.field.settle()
        return self.holds() or self._took()

    def _type(self) -> bool:
        known = self.boxes[0].native_format or self.form
        deadline = time.monotonic() + TYPING_SECONDS
        forms = [known] if known else []
        if not self.boxes[0].native_format:
            forms += [self.moments[0].own_format(), *OTHER_FORMATS]
        for form in dict.fromkeys(forms):
            texts = [moment.written(form) for moment in self.moments]
            if len(texts) == len(self.boxes):
                attempts = [texts]
            else:
                shown = "".join(self._texts()) + self.boxes[0].placeholder + self.boxes[0].settings
                separators = sorted(RANGE_SEPARATORS, key=lambda separator: separator not in shown)
                attempts = [[separator.join(texts)] for separator in separators]
            if any(self._type_once(attempt) for attempt in attempts):
                return True
            if time.monotonic() > deadline:
                break
        return False

    def _type_once(self, texts: list[str]) -> bool:
        first = self.boxes[0]
        with first.session.guarded(first.world), Popup(first) as popup:
            for box, text in zip(self.boxes, texts, strict=True):
                if not box.native_format:
                    box.call("press")
                    box.settle()
                if not box.call("type", text):
                    return False
                box.settle(timers=True)
                box.call("commit")
                box.settle()
                # Only a calendar follows what is typed. Any other 确定 would write its own date.
                calendar = contents.calendar if (contents := popup.look()) else None
                if calendar and (box is self.boxes[-1] or len(calendar.sheets) < 2):
                    popup.call("confirmPopup")
        return self._took()
