from datetime import date

import pytest

from leitai.webnav import Navigator
from leitai.webnav.controls import Control, Kind, Plan, Purpose, Step
from leitai.webnav.tabs import best_tab

PLANE, TRAIN, BUS = (
    Control(name, Kind.BUTTON, name, group_id="tabs", purpose=Purpose.TAB)
    for name in ("机票", "火车票", "汽车票")
)


def plan(fields, leftover="", tab=None, words="车", doubt=False):
    steps = [Step(Control(str(number), Kind.TEXT, "字段"), "值") for number in range(fields)]
    named = [Step(tab, source=words)] if tab else []
    return Plan((*steps, *named), (leftover,) * bool(leftover), ("Unsure.",) * doubt)


@pytest.mark.parametrize(
    ("plans", "tab", "ruled_out"),
    [
        ((plan(1, "G12"), plan(2), plan(1, "G12")), TRAIN, {"机票", "汽车票"}),
        ((plan(1, "G12"), plan(2, doubt=True), plan(1)), TRAIN, {"机票", "汽车票"}),
        ((plan(1, "G12"), plan(2, tab=BUS, doubt=True), plan(1, "G12")), TRAIN, {"机票", "汽车票"}),
        ((plan(1, "G12"), plan(2), plan(2, tab=BUS)), BUS, {"机票"}),
        ((plan(1, "G12", TRAIN), plan(2, tab=PLANE), plan(1, "G12")), TRAIN, {"机票", "汽车票"}),
        ((plan(2, doubt=True), plan(2), plan(2)), PLANE, set()),
    ],
)
def test_the_tab_whose_form_takes_most_is_chosen(plans, tab, ruled_out):
    verdict = best_tab(dict(zip((PLANE, TRAIN, BUS), plans, strict=True)))
    assert (verdict.tab, verdict.ruled_out, verdict.doubts) == (tab, ruled_out, ())


def test_a_form_that_passes_the_words_by_does_not_win():
    assert best_tab({PLANE: plan(1, "G12"), TRAIN: plan(1)}).tab is PLANE


@pytest.mark.parametrize("there", [plan(2, tab=PLANE), plan(2, tab=PLANE, words="机票", doubt=True)])
def test_a_tab_that_was_plainly_asked_for_is_not_given_up(there):
    verdict = best_tab({PLANE: plan(1, "G12", PLANE), TRAIN: there})
    assert (verdict.tab, verdict.ruled_out) == (PLANE, set())


def test_two_tabs_that_fit_equally_are_reported():
    [doubt] = best_tab({PLANE: plan(0, "八点发车"), TRAIN: plan(1), BUS: plan(1)}).doubts
    assert "火车票 or 汽车票" in doubt


def test_a_field_leads_to_its_tab_when_the_topic_does_not(tab, forms):
    tab.goto(forms + "tabs.html")
    outcome = Navigator(date(2023, 3, 15)).run(tab, "车次G12，座位号05A的行程", submit=False)
    assert (outcome.reasons, tab.input_value("[name=train]"), tab.input_value("[name=seat]")) == (
        (),
        "G12",
        "05A",
    )
