import subprocess
import sys
from datetime import date
from urllib.parse import parse_qsl, urlsplit

import pytest

from leitai.errors import LeitaiError
from leitai.webnav import Navigator
from leitai.webnav.outcome import Status


@pytest.fixture(scope="module")
def navigator():
    return Navigator(today=date(2023, 3, 15))


def query_of(tab):
    return dict(parse_qsl(urlsplit(tab.url).query))


def test_a_sentence_fills_an_old_portal_and_brings_the_results(navigator, tab, forms):
    tab.goto(forms + "portal.html")
    outcome = navigator.run(tab, "查最近五个月浙江宁波的证照，法人是王芳，许可证号A1234")
    assert query_of(tab) == {
        "owner": "王芳",
        "province": "浙江",
        "city": "宁波",
        "from": "2022/10/15",
        "until": "2023/3/15",
        "number": "A1234",
    }
    assert (outcome.status, outcome.pressed) == (Status.SUBMITTED, "查询")
    assert (outcome.table.columns, outcome.table.rows[0]) == (("名称", "状态"), ("华远科技", "存续"))


def test_a_city_is_found_under_a_province_that_was_not_named(navigator, tab, forms):
    tab.goto(forms + "portal.html")
    assert navigator.run(tab, {"请选择城市": "苏州"}).submitted
    assert query_of(tab) == {"province": "江苏", "city": "苏州"}


def test_redrawn_choices_hover_lists_and_lists_that_drill_down_are_worked(navigator, tab, forms):
    tab.goto(forms + "drawn.html")
    outcome = navigator.run(tab, "户型两室，朝南，位置在浙江省宁波市")
    assert outcome.reasons == ()
    assert tab.evaluate("state") == {
        "rooms": "两室",
        "facing": "朝南",
        "place": "浙江省/宁波市",
        "searched": True,
    }


def test_choices_that_are_links_are_followed_across_page_loads(navigator, tab, forms):
    tab.goto(forms + "films.html")
    outcome = navigator.run(tab, {"喜剧": "", "日本": ""}, submit=False)
    assert (outcome.status, query_of(tab)) == (Status.FILLED, {"类型": "喜剧", "地区": "日本"})


def test_the_tab_that_has_the_fields_is_found_and_so_is_a_folded_panel(navigator, tab, forms):
    tab.goto(forms + "tabs.html")
    outcome = navigator.run(tab, {"车次": "G12", "座位号": "3A"})
    assert (outcome.status, query_of(tab)) == (Status.SUBMITTED, {"train": "G12", "seat": "3A"})


def test_without_submit_the_form_is_filled_and_nothing_is_pressed(navigator, tab, forms):
    tab.goto(forms + "orders.html")
    outcome = navigator.run(tab, "客户名称是华远，已发货的订单", submit=False)
    assert {filled.key: filled.value for filled in outcome.filled} == {
        "客户名称": "华远",
        "订单状态": ("已发货",),
    }
    assert (outcome.status, tab.evaluate("pressed")) == (Status.FILLED, [])


def test_only_the_search_button_is_pressed_by_default(navigator, tab, forms):
    tab.goto(forms + "orders.html")
    assert navigator.run(tab, {"客户名称": "华远"}).submitted
    assert tab.evaluate("pressed") == ["查询"]


@pytest.mark.parametrize(
    ("slots", "reason"),
    [
        ({"客户名称": "华远", "颜色": "红"}, "颜色"),
        ({"订单号": "12345678"}, "订单号: it holds 123456"),
        ("删除客户名称为华远的订单", "删除"),
    ],
)
def test_what_cannot_be_done_is_named_and_nothing_is_pressed(navigator, tab, forms, slots, reason):
    tab.goto(forms + "orders.html")
    outcome = navigator.run(tab, slots)
    assert (outcome.status, tab.evaluate("pressed")) == (Status.STOPPED, [])
    assert reason in " ".join(outcome.reasons)


def test_a_form_that_ends_in_a_commit_needs_that_button_named(navigator, tab):
    header = (
        "<form><input placeholder=站内搜索><button type=button onclick='sent.push(0)'>搜索</button></form>"
    )
    form = "<form>姓名 <input> <button type=button onclick='sent.push(1)'>提 交</button></form>"
    tab.set_content(f"<script>sent = []</script>{header}{form}")
    assert "--press 提交" in navigator.run(tab, {"姓名": "张三"}).problems[0]
    assert "no button 支付" in navigator.run(tab, {"姓名": "张三"}, press="支付").problems[0]
    assert tab.evaluate("sent") == []
    assert navigator.run(tab, {"姓名": "张三"}, press="提交").submitted
    assert tab.evaluate("sent") == [1]


def test_a_confirm_is_dismissed_and_reported(navigator, tab, forms):
    tab.goto(forms + "orders.html")
    outcome = navigator.run(tab, {"客户名称": "华远"}, press="删除")
    assert (outcome.status, outcome.dialogs) == (Status.STOPPED, ("confirm: 真的删除吗？",))
    assert tab.evaluate("pressed") == []


def test_a_form_that_the_browser_refuses_is_not_called_submitted(navigator, tab):
    tab.set_content("<form>姓名 <input> 证件号 <input required> <button>查询</button></form>")
    assert "refused" in navigator.run(tab, {"姓名": "张三"}).problems[0]


def test_a_value_that_a_later_field_wipes_is_put_back(navigator, tab):
    tab.set_content("姓名 <input id=a> 电话 <input id=b onchange='a.value = \"\"'> <button>查询</button>")
    assert navigator.run(tab, {"姓名": "张三", "电话": "110"}).submitted
    assert (tab.input_value("#a"), tab.input_value("#b")) == ("张三", "110")


def test_results_are_taken_from_a_tab_that_the_search_opens(navigator, tab, forms):
    tab.set_content(
        f"<form action='{forms}results.html' target=_blank>姓名 <input> <button>查询</button></form>"
    )
    assert navigator.run(tab, {"姓名": "张三"}).table.columns == ("名称", "状态")


@pytest.mark.parametrize(("instruction", "cause"), [(" ", "empty"), ("查" * 1001, "over 1000")])
def test_an_unusable_instruction_is_refused(navigator, tab, instruction, cause):
    with pytest.raises(LeitaiError, match=cause):
        navigator.run(tab, instruction)


def test_the_formats_load_without_a_browser_or_a_model():
    loaded = "import sys, leitai.webnav.formats; print({'playwright', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", loaded], text=True).strip() == "set()"
