"""Choices that take several levels: cascades that fetch them, and a phone's wheels."""

import pytest

from leitai.webnav import Navigator
from leitai.webnav.page import Form, reading


@pytest.fixture(scope="module")
def navigator():
    return Navigator()


@pytest.mark.parametrize("library", ["element", "antd-any-level"])
def test_a_path_said_in_one_run_is_followed_down_a_lazy_cascade(navigator, tab, widgets, library):
    tab.goto(f"{widgets}lazy.html?library={library}")
    assert navigator.run(tab, "查浙江省杭州市西湖区的").reasons == ()
    assert tab.evaluate("sent") == [["浙江省", "杭州市", "西湖区"]]


def test_a_cascade_too_large_for_a_thorough_reading_is_not_given_another(tab, widgets, monkeypatch):
    monkeypatch.setattr(reading, "QUICK_SECONDS", 0)
    monkeypatch.setattr(reading, "THOROUGH_SECONDS", 0)
    tab.goto(f"{widgets}lazy.html?library=antd")
    with Form(tab) as form:
        form.read()
        assert form.reading.is_partial
        assert form.read(thorough=True)[0].options[0].folded
        assert not form.reading.is_partial


@pytest.mark.parametrize("page", ["weui.html", "phone.html?wheels"])
def test_each_wheel_is_turned_to_its_part_of_the_path(navigator, tab, widgets, page):
    tab.goto(widgets + page)
    tab.get_by_text("查询").scroll_into_view_if_needed()
    assert navigator.run(tab, "所在地区是江苏省徐州市鼓楼区，职业是护士，出生日期1996年2月29日").reasons == ()
    assert tab.evaluate("sent") == [
        {"name": "", "place": "江苏省/徐州市/鼓楼区", "job": "护士", "born": "1996-02-29"}
    ]


def test_a_wheel_that_was_not_spoken_of_is_not_confirmed_where_it_stands(navigator, tab, widgets):
    tab.goto(widgets + "weui.html")
    outcome = navigator.run(tab, "所在地区是浙江省杭州市")
    assert outcome.problems == ("所在地区: it also needs a choice under 杭州市.",)
    assert tab.evaluate("[sent, chosen.place]") == [[], ""]
