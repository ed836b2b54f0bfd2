"""Lists and trees that behave in awkward ways when they are opened."""

import pytest

from leitai.webnav import Navigator
from leitai.webnav.controls import Kind, Step
from leitai.webnav.page import ActionError, Form


def opened(tab, forms, widget):
    tab.goto(f"{forms}awkward.html#{widget}")
    return Form(tab)


def paths(control):
    return ["/".join(path) for path in control.option_paths()]


def test_the_empty_place_of_an_expander_is_not_clicked(tab, forms):
    with opened(tab, forms, "spacer") as form:
        assert paths(form.read()[0]) == ["浙江", "浙江/杭州", "江苏", "江苏/苏州"]
    assert tab.evaluate("chosen") == []


def test_a_choice_that_reading_made_and_cannot_undo_stops_the_search(tab, forms):
    tab.goto(f"{forms}awkward.html#deceiver")
    outcome = Navigator().run(tab, "客户名称是华远科技")
    assert outcome.problems == ("所在地区: opening it changed its value for good.",)
    assert not outcome.submitted


def test_a_branch_that_is_open_already_is_not_chosen_on_the_way_to_its_child(tab, forms):
    with opened(tab, forms, "cascade") as form:
        form.apply(Step(form.read()[0], options=(("江苏", "苏州"),)))
    assert tab.evaluate("chosen") == ["苏州"]


def test_a_list_that_only_its_veil_closes_is_closed(tab, forms):
    with opened(tab, forms, "veiled") as form:
        assert paths(form.read()[0]) == ["浙江", "江苏"]
    assert tab.is_hidden("#list")


@pytest.mark.parametrize(("widget", "caption"), [("cell", "所在地区"), ("filter", "全部地区")])
def test_a_phone_s_row_or_filter_bar_is_a_list(tab, forms, widget, caption):
    with opened(tab, forms, widget) as form:
        control = form.read()[0]
    assert (control.kind, control.key, paths(control)) == (Kind.SELECT, caption, ["浙江", "江苏"])


def test_a_radio_is_found_in_a_transparent_wrapper_beside_its_tick(tab):
    radio = "<label><span style='opacity:0'><input type=radio name=a><i></i></span><b>{}</b></label> "
    tab.set_content("支付方式 " + radio.format("微信") + radio.format("银行卡"))
    with Form(tab) as form:
        form.apply(Step(next(control for control in form.read() if control.key == "银行卡")))
    assert tab.locator("input").nth(1).is_checked()


def test_the_row_under_the_keyboard_s_cursor_is_not_taken_for_a_chosen_one(tab, forms):
    with opened(tab, forms, "cursor") as form:
        control = form.read()[0]
        assert control.kind is Kind.SELECT
        form.apply(Step(control, options=(("浙江",), ("江苏",))))
    assert tab.evaluate("chosen") == ["浙江", "江苏"]


def test_an_option_that_came_along_unasked_is_reported(tab, forms):
    with opened(tab, forms, "generous") as form, pytest.raises(ActionError, match="it also holds 安徽"):
        form.apply(Step(form.read()[0], options=(("浙江",), ("江苏",))))
