"""The navigator: reads a page, plans, fills the form, checks each value and presses search."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from os import PathLike
from pathlib import Path

from playwright.sync_api import Page

from leitai.errors import LeitaiError
from leitai.webnav.controls import Control, Plan, Planner, Purpose, Step
from leitai.webnav.filling import Filling, Planning
from leitai.webnav.outcome import Filled, Outcome, Status
from leitai.webnav.page import ActionError, Focus, Form
from leitai.webnav.page.watchdog import StuckError, watched
from leitai.webnav.submitting import finishing_button, is_named

MOST_CHARACTERS = 1000
_EVERYTHING = re.compile(r"全部|所有|不限|^(请|直接|点击?)*(查询|搜索|检索)(一下)?\W*$")

Slots = Mapping[str, str | list[str]]


class Navigator:
    """Fills the form on a Playwright page from a Chinese sentence, or from slots.

    `today` anchors relative dates, and is the real date unless given. `model` is a file from
    `leitai webnav train`, and `planner` replaces the built-in planner altogether.
    """

    def __init__(
        self,
        today: date | None = None,
        *,
        model: str | PathLike[str] | None = None,
        planner: Planner | None = None,
    ) -> None:
        # Imported here, so that a replay loads no model.
        from leitai.webnav.planner import load_planner

        self._today = today
        self.planner = planner or load_planner(Path(model) if model else None)

    @property
    def today(self) -> date:
        return self._today or date.today()

    def run(
        self, page: Page, instruction: str | Slots, submit: bool = True, *, press: str | None = None
    ) -> Outcome:
        """Fill the form and, if all went in, press its search button or the button that `press` names."""
        from leitai.webnav.planner import plan_slots

        today = self.today
        words = words_of(instruction)
        if not words:
            raise LeitaiError("The instruction is empty. Say what to search for.")
        if len(words) > MOST_CHARACTERS:
            raise LeitaiError(
                f"The instruction is over {MOST_CHARACTERS} characters. Give one search at a time."
            )
        asked = Outcome(words, today, Status.STOPPED)

        def planning(controls: Sequence[Control]) -> Plan:
            if isinstance(instruction, str):
                return _wary(self.planner.plan(words, controls, today), words)
            return plan_slots(instruction, controls, today)

        return carry_out(page, planning, asked, submit, press)


def _wary(plan: Plan, instruction: str) -> Plan:
    """A search with nothing filled in is sent only when the instruction asks for everything."""
    settings = any(step.control.purpose in (None, Purpose.TAB) for step in plan.steps)
    if settings or plan.leftover or plan.doubts or _EVERYTHING.search(instruction):
        return plan
    return replace(plan, leftover=(instruction,))


def words_of(instruction: str | Slots) -> str:
    if isinstance(instruction, str):
        return instruction.strip()
    values = {
        key: value if isinstance(value, str) else "、".join(value) for key, value in instruction.items()
    }
    return "，".join(f"{key}={value}" if value else key for key, value in values.items())


def carry_out(
    page: Page,
    planning: Planning,
    asked: Outcome,
    submit: bool,
    press: str | None,
    on_step: Callable[[Step], None] | None = None,
    focus: Focus | None = None,
) -> Outcome:
    """Run any source of plans on a page. `asked` brings the instruction and the date."""
    started = time.perf_counter()
    form = None
    try:
        with watched(), Form(page) as form:
            filling = Filling(form, planning, focus or Focus(asked.instruction), asked.today, on_step)
            filling.run()
            outcome = replace(_checked(filling, asked, press), seconds=time.perf_counter() - started)
            if submit and outcome.ok:
                filled = [step.control for step in filling.taken]
                outcome = _finish(form, outcome, filled, press, started, on_step)
            return replace(outcome, dialogs=tuple(f"{one.kind}: {one.message}" for one in form.dialogs))
    except StuckError as error:
        pressed, seconds = form.pressed if form else "", time.perf_counter() - started
        return replace(asked, status=Status.STOPPED, problems=(str(error),), pressed=pressed, seconds=seconds)


def _checked(filling: Filling, asked: Outcome, press: str | None) -> Outcome:
    """The outcome before any button is pressed."""
    form, filled = filling.form, [step.control for step in filling.taken]
    form.fold(keep=filled)
    objections = [f"The page rejects {objection}" for objection in form.objections(filled)]
    problems = (
        *filling.problems,
        *objections,
        *filling.plan.doubts,
        *_unpressed(filling, press),
        *_questions(form),
    )
    return replace(
        asked,
        status=Status.STOPPED if problems or filling.plan.leftover else Status.FILLED,
        filled=tuple(map(Filled.by, filling.taken)),
        leftover=filling.plan.leftover,
        problems=problems,
    )


def _unpressed(filling: Filling, press: str | None) -> list[str]:
    """An instruction's words alone never press 删除 or follow a link."""
    wanted = (
        step.control for step in filling.plan.steps if step.control.purpose in (Purpose.COMMIT, Purpose.OTHER)
    )
    return [
        f"The instruction asks for the button {button.caption}. To press it, pass --press {button.caption}."
        for button in wanted
        if not (press and is_named(button, press))
    ]


def _questions(form: Form) -> list[str]:
    asked = (dialog for dialog in form.dialogs if dialog.kind != "alert")
    return [f"The page asked “{dialog.message}”, and was answered no." for dialog in asked]


def _finish(
    form: Form,
    outcome: Outcome,
    filled: list[Control],
    press: str | None,
    started: float,
    on_step: Callable[[Step], None] | None,
) -> Outcome:
    try:
        button = finishing_button(form, form.reading.controls(), filled, press)
        form.press(button, wait=False)
        outcome = replace(outcome, pressed=button.caption, seconds=time.perf_counter() - started)
        refusal = form.refusal(button)
        form.await_answer(button)
        refusal = refusal or form.rejection()
    except ActionError as error:
        return replace(outcome, status=Status.STOPPED, problems=(str(error),))
    if on_step:
        on_step(Step(button))
    if problems := (*_questions(form), *([f"The page refused the form: {refusal}"] if refusal else [])):
        return replace(outcome, status=Status.STOPPED, problems=problems)
    return replace(outcome, status=Status.SUBMITTED, table=form.results())
