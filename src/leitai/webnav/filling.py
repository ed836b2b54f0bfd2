"""Carries out a plan on a form that changes as it is filled: plan, act, read again, and check at the end."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from itertools import dropwhile, pairwise

from leitai.webnav.controls import Control, Kind, Plan, Purpose, Step
from leitai.webnav.page import ActionError, Focus, Form, OpenRangeError
from leitai.webnav.submitting import separate_forms
from leitai.webnav.tabs import best_tab

MOST_PASSES = 4
MOST_STEPS = 80
MOST_TABS = 6
MOST_PARENTS = 40
LISTS = (Kind.SELECT, Kind.TREE)
BOXES = (Kind.TEXT, Kind.DATE)

Planning = Callable[[Sequence[Control]], Plan]


def _aim(step: Step) -> tuple[object, ...]:
    return step.control.id, step.text, frozenset(step.options), step.checked


def _shape(controls: Sequence[Control]) -> list[object]:
    """What a plan depends on."""
    return [
        (c.id, c.kind, c.options, c.multiple, c.disabled, c.date_format)
        for c in controls
        if c.purpose in (None, Purpose.TAB)
    ]


def _is_unsure(plan: Plan, instruction: str) -> bool:
    """Whether some words may mean an option that has not been read yet."""
    return bool(plan.leftover or plan.doubts) or any(_is_a_guess(step, instruction) for step in plan.steps)


def _is_a_guess(step: Step, instruction: str) -> bool:
    """A text for a box that was not named, or an option of a tree that was not spelled out."""
    if step.control.kind is Kind.TEXT:
        return step.control.caption not in instruction
    return step.control.kind is Kind.TREE and any(path[-1] not in instruction for path in step.options)


class Filling:
    def __init__(
        self,
        form: Form,
        planning: Planning,
        focus: Focus,
        today: date,
        on_step: Callable[[Step], None] | None = None,
    ) -> None:
        self.form = form
        self.planning = planning
        self.focus = focus
        self.today = today
        self.on_step = on_step
        self.controls: list[Control] = []
        self.plan = Plan()
        self.done: dict[str, Step] = {}
        self.failures: dict[tuple[object, ...], str] = {}
        self._as_found: dict[str, Control] = {}
        self._astray: dict[str, str] = {}
        """For each control that holds what nobody asked for, how that came about."""
        self._implied: list[Step] = []
        """Steps that the instruction needs without naming them: a tab, a list's parent, a range's end."""
        self._ruled_out: set[str] = set()
        """The tabs that the planner is no longer shown."""
        self._tab_doubts: list[str] = []

    @property
    def steps(self) -> list[Step]:
        """What the plan sets, in the order to work in: tabs, choices from the top down, then boxes."""
        places = {control.id: place for place, control in enumerate(self.controls)}
        settings = [step for step in self.plan.steps if step.control.purpose in (None, Purpose.TAB)]
        groups = {step.control.group_id for step in settings if step.control.purpose} - {""}
        settings += (step for step in self._implied if step.control.group_id not in groups)
        return sorted(
            settings,
            key=lambda step: (
                not step.control.purpose,
                step.control.kind in BOXES,
                places.get(step.control.id, 0),
            ),
        )

    @property
    def taken(self) -> list[Step]:
        return [step for step in self.steps if self._is_done(step)]

    @property
    def problems(self) -> list[str]:
        missed = (step for step in self.steps if not self._is_done(step))
        return (
            [
                self.failures.get(_aim(step), f"{step.control.key}: it did not keep its value.")
                for step in missed
            ]
            + [problem for key, problem in self._astray.items() if key not in self.done]
            + self._tab_doubts
        )

    def run(self) -> None:
        self._read()
        if not any(control.purpose is None for control in self.controls):
            self.form.reading.await_controls()
            self._read()
        self._work()
        if self.plan.leftover and self._find_parent():
            self._work()
        for current in [one for one in self.controls if one.purpose is Purpose.TAB and one.checked]:
            moved = not self._is_settled() and self._compare_tabs(current)
            if moved and self.plan.leftover and self._find_parent():
                self._work()

    def _read(self, *, thorough: bool = False) -> None:
        before, self.controls = self.controls, self.form.read(focus=self.focus, thorough=thorough)
        self._as_found = {control.id: control for control in self.controls} | self._as_found
        for control in (one for one in self.controls if one.id in self.form.reading.disturbed):
            self._astray[control.id] = f"{control.key}: opening it changed its value for good."
        if not before or _shape(before) != _shape(self.controls):
            self.plan = self._plan_for_one_form()
        reading, unplaced = self.form.reading, self.plan.leftover or self.plan.doubts
        if not thorough and (
            (_is_unsure(self.plan, self.focus.words) and reading.is_partial)
            or (unplaced and reading.has_unopened)
        ):
            self._read(thorough=True)

    def _plan_for_one_form(self) -> Plan:
        """A page's header may have a search of its own, and only one form can be sent."""
        offered = [control for control in self.controls if control.id not in self._ruled_out]
        plan = self.planning(offered)
        used = {step.control.id for step in plan.steps if step.control.purpose is None}
        forms = separate_forms(self.form, offered) if len(used) > 1 else []
        if not forms or any(used <= {control.id for control in form} for form in forms):
            return plan
        return min(map(self.planning, forms), key=_shortfall)

    def _is_done(self, step: Step) -> bool:
        return step.control.id in self.done and _aim(self.done[step.control.id]) == _aim(step)

    def _missed(self) -> set[tuple[object, ...]]:
        return {_aim(step) for step in self.steps if not self._is_done(step)}

    def _work(self) -> None:
        for attempt in range(MOST_PASSES):
            self._take_steps()
            self._take_back_abandoned()
            self._read()
            for step in self.taken:
                self._check(step)
            if all(map(self._is_done, self.steps)) or (attempt and self.failures.keys() >= self._missed()):
                return
            # What failed may have been waiting for a later step, or chosen from a list that has changed.
            self.form.reading.forget_options(
                [step.control for step in self.steps if _aim(step) in self.failures]
            )
            if attempt < MOST_PASSES - 1:
                self.failures.clear()
            self._read()

    def _take_steps(self) -> None:
        for _ in range(MOST_STEPS):
            waiting = (
                step for step in self.steps if not self._is_done(step) and _aim(step) not in self.failures
            )
            if (step := next(waiting, None)) is None:
                return
            try:
                self.form.apply(step)
            except ActionError as error:
                self.failures[_aim(step)] = str(error)
                continue
            self.done[step.control.id] = step
            if self.on_step:
                self.on_step(step)
            if step.control.kind not in BOXES:
                self._follow(step.control)

    def _follow(self, changed: Control) -> None:
        """A choice may fill other lists, or bring other fields. A plan with no loose ends need not look."""
        later = list(dropwhile(lambda control: control.id != changed.id, self.controls))
        lists = [control for control in later if control.kind in LISTS and control.id not in self.done]
        # Words that seemed idle may be an option of a list that was waiting for this one.
        awaited = changed.kind in LISTS and any(len(one.options) <= 1 for one in later[1:2] if one in lists)
        if unsure := awaited or _is_unsure(self.plan, self.focus.words):
            if lists or self.plan.leftover:
                self.form.await_answer(changed)
            self.form.reading.forget_options(lists[:1] + [one for one in lists if not one.options])
        if unsure or (changed.kind is not Kind.CHECKBOX and self._may_depend(changed)):
            self._read()

    def _may_depend(self, changed: Control) -> bool:
        waiting = (step.control for step in self.steps if not self._is_done(step))
        return changed.purpose is Purpose.TAB or any(control.kind in LISTS for control in waiting)

    def _check(self, step: Step) -> None:
        try:
            self.form.check(step.control)
        except ActionError as error:
            self.failures[_aim(step)] = str(error)
            del self.done[step.control.id]
            if isinstance(error, OpenRangeError):
                self._run_until_today(step)

    def _run_until_today(self, start: Step) -> None:
        """A period that began in the past and has no end runs until today."""
        end = next((control for control in self.controls if control.id == start.control.range_end), None)
        if end and start.text <= self.today.isoformat() and end.id not in {s.control.id for s in self.steps}:
            self._implied.append(Step(end, self.today.isoformat()))

    def _take_back_abandoned(self) -> None:
        """Undo what an earlier plan set and the present one does not."""
        planned = {step.control.id for step in self.steps}
        groups = {step.control.group_id for step in self.steps if step.control.kind is not Kind.CHECKBOX}
        for key in [key for key in self.done if key not in planned]:
            control = self._as_found[self.done.pop(key).control.id]
            if control.purpose or not self.form.is_on_show(control) or control.group_id in groups - {""}:
                continue
            try:
                self.form.apply(self._step_back(control))
            except ActionError as error:
                self._astray[key] = f"Could not take a step back. {error}"

    def _step_back(self, control: Control) -> Step:
        peers = (other for other in self._as_found.values() if other.group_id == control.group_id)
        if control.kind is Kind.RADIO and (default := next((one for one in peers if one.checked), None)):
            return Step(default)
        options = tuple(tuple(value.split(" / ")) for value in control.value.split("、") if value)
        return Step(control, text=control.value, options=options, checked=control.checked)

    def _find_parent(self) -> bool:
        """The instruction may name a city but not its province."""
        planned = {step.control.id for step in self.steps}
        pairs = [
            (parent, child)
            for parent, child in pairwise(self.controls)
            if parent.kind is child.kind is Kind.SELECT
            and not ({parent.id, child.id} & planned or parent.value or len(child.options) > 1)
            and 0 < len(parent.options) <= MOST_PARENTS
            # A drawn list is slow to try and may not go back to empty, so only a list of places is tried.
            and (self.form.reading.sighting(parent.id).options or _is_of_places(parent, child))
        ]
        for parent, child in pairs[:1]:
            with suppress(ActionError):
                for path in parent.option_paths():
                    self.form.apply(Step(parent, options=(path,)))
                    self.form.await_answer(parent)
                    self.form.reading.forget_options([child])
                    self._read()
                    if any(step.control.id == child.id for step in self.plan.steps):
                        self._implied.append(Step(parent, options=(path,)))
                        return True
                self.form.apply(Step(parent))
            self._read()
        return bool(pairs)

    def _is_settled(self) -> bool:
        missed = (step for step in self.steps if not self._is_done(step))
        return not (self.plan.leftover or self.plan.doubts or any(step.control.purpose for step in missed))

    def _compare_tabs(self, current: Control) -> bool:
        """Go to the tab whose form takes most of the instruction, and tell whether that is another one."""
        peers = (one for one in self.controls if one.group_id == current.group_id and one.id != current.id)
        others = [tab for tab in peers if not tab.disabled][:MOST_TABS]
        if not others:
            return False
        plans = {current: self.plan}
        for tab in others:
            with suppress(ActionError):
                self.form.try_tab(tab)
                self._read()
                plans[tab] = self.plan
        verdict = best_tab(plans)
        self._ruled_out |= verdict.ruled_out
        self._tab_doubts += verdict.doubts
        for tab in plans:
            self.done.pop(tab.id, None)
        with suppress(ActionError):
            self.form.try_tab(verdict.tab)
        self.controls = []
        self._read()
        if not self._as_found[verdict.tab.id].checked:
            self._implied.append(Step(verdict.tab))
        self._work()
        return verdict.tab is not current


def _is_of_places(parent: Control, child: Control) -> bool:
    return "省" in parent.caption + parent.placeholder or "市" in child.caption + child.placeholder


def _shortfall(plan: Plan) -> tuple[int, int, int]:
    return sum(map(len, plan.leftover)), len(plan.doubts), -len(plan.steps)
