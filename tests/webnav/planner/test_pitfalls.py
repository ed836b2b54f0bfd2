"""Instructions whose words look like something that they do not ask for."""

from dataclasses import replace
from datetime import date

import pytest

from leitai.webnav.controls import Control, Kind, Option
from leitai.webnav.planner import load_planner


def plan(instruction, controls):
    return load_planner().plan(instruction, controls, date(2023, 3, 15))


def checkboxes(group, *names, checked=False):
    return [
        Control(name, Kind.CHECKBOX, name, group=group, group_id=group, checked=checked) for name in names
    ]


def dropdown(caption, *texts, multiple=False):
    return Control(caption, Kind.SELECT, caption, options=tuple(map(Option, texts)), multiple=multiple)


@pytest.mark.parametrize(
    ("instruction", "group", "names", "ticked"),
    [
        ("查FATAL级别的日志", "日志级别", ("INFO", "FATAL"), ["FATAL"]),
        ("席别为一等座", "席别", ("一等座", "二等座"), ["一等座"]),
        ("可停车跟节假日无休的", "特点", ("可停车", "节假日无休", "有电梯"), ["可停车", "节假日无休"]),
    ],
)
def test_the_pages_own_words_negate_nothing(instruction, group, names, ticked, filled):
    result = plan(instruction, checkboxes(group, *names))
    assert (filled(result), result.doubts) == (dict.fromkeys(ticked, True), ())


def test_all_but_one_clears_that_one_if_it_is_ticked(filled):
    boxes = checkboxes("提醒方式", "短信", "邮件", "电话", checked=True)
    assert filled(plan("提醒方式除了邮件都要", boxes))["邮件"] is False


def test_a_refused_option_does_not_take_along_one_that_it_holds(filled):
    outcomes = dropdown("转归", "痊愈", "好转", "未好转", multiple=True)
    assert filled(plan("转归除了未好转都要", [outcomes])) == {"转归": ["好转", "痊愈"]}


@pytest.mark.parametrize(
    ("instruction", "control", "right"),
    [
        ("不要中转", Control("it", Kind.CHECKBOX, "仅看直飞"), True),
        ("没票的别显示", Control("it", Kind.CHECKBOX, "只看有票"), True),
        ("置顶那个勾去掉", Control("it", Kind.CHECKBOX, "置顶", checked=True), False),
        ("停用的就别给我了", replace(dropdown("状态", "正常", "停用"), id="it"), ["正常"]),
    ],
)
def test_the_opposite_of_a_refusal_is_never_sent_unremarked(instruction, control, right, filled):
    result = plan(instruction, [control])
    assert filled(result) == {"it": right} or result.doubts or result.leftover


def test_a_code_keeps_its_noughts(filled):
    result = plan("查代码为000004公司的公告", [Control("code", Kind.TEXT, "代码/简称")])
    assert (filled(result), result.doubts) == ({"code": "000004"}, ())


def test_a_day_for_the_start_by_name_leaves_the_end_open(filled):
    ends = [Control("from", Kind.DATE, "开始时间"), Control("to", Kind.DATE, "结束时间")]
    assert filled(plan("开始时间2022年12月5日", ends)) == {"from": "2022-12-05"}
    assert filled(plan("查2022年12月5日的任务", ends)) == {"from": "2022-12-05", "to": "2022-12-05"}


def test_a_district_is_not_taken_for_one_that_sounds_alike():
    result = plan("所在地区选崂山区", [dropdown("所在地区", "洪山区", "江岸区")])
    assert not result.steps
    assert result.leftover or result.doubts


def test_a_week_is_not_one_of_the_days_within_a_month(filled):
    result = plan("最近一周发布的职位", [dropdown("发布时间", "不限", "一周内", "一个月内")])
    assert (filled(result), result.doubts) == ({"发布时间": ["一周内"]}, ())


def test_the_thing_sought_does_not_ask_for_an_option_that_ends_in_it(filled):
    result = plan(
        "请查找传记类的电影", [dropdown("类型", "喜剧", "传记", "动作"), dropdown("标签", "黑色电影", "经典")]
    )
    assert (filled(result), result.doubts) == ({"类型": ["传记"]}, ())


@pytest.mark.parametrize(
    ("instruction", "text"), [("描述为华东机房", "华东机房"), ("描述写每天凌晨同步订单", "每天凌晨同步订单")]
)
def test_a_named_box_takes_the_rest_of_its_clause(instruction, text, filled):
    result = plan(instruction, [Control(name, Kind.TEXT, name) for name in ("名称", "描述")])
    assert (filled(result), result.doubts) == ({"描述": text}, ())
