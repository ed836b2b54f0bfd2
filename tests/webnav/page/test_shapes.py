"""Controls that only their shape, or their neighbours, give away."""

import pytest

from leitai.webnav.controls import Kind, Purpose, Step
from leitai.webnav.page import ActionError, Form


@pytest.fixture
def shape(tab, forms):
    """Opens one template of shapes.html."""

    def opened(name):
        tab.goto(f"{forms}shapes.html#{name}")
        return Form(tab)

    return opened


def named(form, key):
    return next(control for control in form.read() if control.key == key)


@pytest.mark.parametrize("name", ["ring", "cell", "underlined", "menu"])
def test_a_list_is_known_by_its_drawing(shape, name):
    with shape(name) as form:
        assert list(named(form, "地区").option_paths()) == [("浙江",), ("江苏",)]


def test_a_chevron_with_no_name_opens_a_branch(shape):
    with shape("chevron") as form:
        assert ("浙江", "杭州") in named(form, "地区").option_paths()


def test_a_tick_that_css_draws_is_read_and_set(shape, tab):
    with shape("ticks") as form:
        control = named(form, "地区")
        assert control.multiple
        form.apply(Step(control, options=(("江苏",),)))
    assert tab.locator("[data-lit]").all_text_contents() == ["江苏"]


def test_a_row_that_is_lit_but_not_ticked_did_not_take(shape):
    with shape("deaf") as form, pytest.raises(ActionError, match="did not keep 江苏"):
        form.apply(Step(named(form, "地区"), options=(("江苏",),)))


def test_a_wheel_that_only_a_finger_turns_is_turned(shape, tab):
    with shape("wheel") as form:
        form.apply(Step(named(form, "地区"), options=(("江苏",),)))
    assert tab.inner_text("#value") == "江苏"


def test_months_may_be_bare_numbers(shape, tab):
    with shape("months") as form:
        form.apply(Step(named(form, "账期"), "2023-07"))
    assert tab.input_value("input") == "2023-07"


def test_reading_works_no_stepper_and_no_grade(shape, tab):
    with shape("plain") as form:
        controls = {control.key: control for control in form.read()}
    assert tab.evaluate("clicked") == ["更多"]
    assert {controls[key].kind for key in ("件数", "请输入备注")} == {Kind.TEXT}
    assert {controls[key].kind for key in ("加急", "只看活跃", "夜间模式")} == {Kind.CHECKBOX}
    assert controls["高级"].kind is Kind.RADIO
    assert (controls["找菜谱"].purpose, controls["退出"].purpose) == (Purpose.SEARCH, Purpose.COMMIT)


def test_trying_a_tab_follows_no_link(shape, tab):
    with shape("tabs") as form, pytest.raises(ActionError):
        form.try_tab(named(form, "首页"))
    assert tab.url.endswith("#tabs")
