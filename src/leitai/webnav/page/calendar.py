"""Turns an open calendar to a date and clicks it. It learns how far each arrow goes by pressing it."""

from leitai.webnav.page.moments import Moment
from leitai.webnav.page.popup import Calendar, Popup
from leitai.webnav.page.world import ActionError

MOST_TURNS = 40
HALF_YEAR = 6
CELL_PARTS = {"day": "d", "month": "m", "year": "Y"}


class CalendarPages:
    def __init__(self, popup: Popup, calendar: Calendar) -> None:
        self.popup = popup
        self.calendar = calendar
        self.strides: dict[int, int] = {}
        """The months that each arrow was seen to turn."""
        self.carets: set[int] = set()
        self.has_slid = False
        """An old sheet was seen beside the new one, so a turn takes time."""

    def pick(self, moment: Moment, *, last: bool) -> bool:
        """Click a date, and its time where the calendar has a clock. `last` is the upper end of a range."""
        self._look()
        if self.calendar.unit != "time":
            sheet = self._turn_to(moment, last)
            cell = moment.part(CELL_PARTS[self.calendar.unit])
            if sheet is None:
                return False
            if not self.popup.call("pickCell", sheet, cell):
                raise ActionError(f"its calendar does not allow {moment.written(moment.own_format())}")
        if moment.timed:
            self.popup.field.settle()
            if self._look():
                self._set_clock(moment)
        return True

    def _set_clock(self, moment: Moment) -> None:
        if not self.calendar.clocks:
            self.popup.call("openClock", moment.written("%H:%M:%S"))
            self.popup.field.settle()
        for column, unit in enumerate("HMS"):
            if self._look() and self.popup.call("pickClock", column, moment.part(unit)):
                self.popup.field.settle()

    def _look(self) -> bool:
        seen = self.popup.call("lookAtCalendar")
        self.calendar = Calendar(**seen) if seen else self.calendar
        self.has_slid |= self.calendar.slides
        return bool(seen)

    def _usable_sheets(self, last: bool) -> list[int]:
        """Where sheets turn apart, the first is for a range's start and the last for its end."""
        sheets = list(range(len(self.calendar.sheets)))
        apart = any(sheet == 0 and forward for sheet, forward in self.calendar.arrows)
        return [sheets[-1 if last else 0]] if apart and sheets else sheets

    def _months_to(self, moment: Moment, sheet: int) -> int:
        year, (first, second) = moment.part("Y"), self.calendar.sheets[sheet]
        if self.calendar.unit == "year":
            return 12 * (year - min(max(year, first), second))
        return 12 * (year - first) + (moment.part("m") - second if self.calendar.unit == "day" else 0)

    def _turn_to(self, moment: Moment, last: bool) -> int | None:
        at_rest = True
        for _ in range(MOST_TURNS):
            sheets = self._usable_sheets(last)
            if not sheets:
                break
            sheet = min(sheets, key=lambda sheet: abs(self._months_to(moment, sheet)))
            if self._months_to(moment, sheet) == 0:
                if at_rest:
                    return sheet
                # The title may turn first, while the old days still slide out under it.
                self.popup.field.settle()
                at_rest = self._look()
            elif self._turn(moment, sheet, sheets):
                at_rest = False
            else:
                break
        return None

    def _turn(self, moment: Moment, sheet: int, sheets: list[int]) -> bool:
        before, gap = self.calendar, self._months_to(moment, sheet)
        if self.popup.call("jumpCalendar", moment.part("Y"), moment.part("m")):
            return self._await_turn(before)
        arrow = self._best_arrow(gap, sheets)
        if arrow is None:
            return False
        stride = self.strides.get(arrow)
        presses = max(1, round(gap / stride)) if stride and not before.slides else 1
        self.popup.call("turnCalendar", arrow, presses)
        if self.has_slid:
            self.popup.field.settle(timers=True)
        turned = self._await_turn(before)
        if self.calendar.unit != before.unit:
            return self._back_out(arrow, before)
        if len(self.calendar.sheets) != len(before.sheets):
            return False
        if self.calendar.arrows != before.arrows:
            self.strides = dict.fromkeys(self.carets, 0)
        elif not stride:
            self.strides[arrow] = _months(self.calendar, sheet) - _months(before, sheet)
        elif not turned or abs(self._months_to(moment, sheet)) >= abs(gap):
            # It has reached a limit, or it was a button for today.
            self.strides[arrow] = 0
        return True

    def _back_out(self, arrow: int, before: Calendar) -> bool:
        """It was the title's caret, which brings up the years and puts them away again."""
        self.strides[arrow] = 0
        self.carets.add(arrow)
        self.popup.call("pressArrowAgain")
        return self.popup.field.until(lambda: self._look() and self.calendar == before)

    def _await_turn(self, before: Calendar) -> bool:
        def turned() -> bool:
            return self._look() and self.calendar.sheets != before.sheets

        if not (turned() or self.popup.field.until(turned)):
            return False
        if self.calendar.slides and not before.slides:
            self.popup.field.settle(timers=True)
            self._look()
        return True

    def _best_arrow(self, gap: int, sheets: list[int]) -> int | None:
        """The known arrow that comes nearest, unless an untried one may go by years."""
        arrows = {at: forward for at, (sheet, forward) in enumerate(self.calendar.arrows) if sheet in sheets}
        useful = [arrow for arrow in arrows if abs(gap - self.strides.get(arrow, 0)) < abs(gap)]
        best = min(useful, key=lambda arrow: abs(gap - self.strides[arrow]), default=None)
        untried = [arrow for arrow in arrows if arrow not in self.strides]
        # The arrow for a month stands inside the one for a year.
        near = abs(gap) <= HALF_YEAR
        facing = sorted((arrow for arrow in untried if arrows[arrow] == (gap > 0)), reverse=(gap < 0) == near)
        if best is not None and (not facing or near or abs(self.strides[best]) > HALF_YEAR):
            return best
        return next(iter(facing or untried), None)


def _months(calendar: Calendar, sheet: int) -> int:
    year, month = calendar.sheets[sheet]
    return 12 * year + (month if calendar.unit == "day" else 0)
