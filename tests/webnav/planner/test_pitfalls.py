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


def test_boxes_for_times_of_day_leave_the_day_to_another(filled):
    controls = [
        Control("day", Kind.DATE, "日期", date_format="%Y-%m-%d"),
        Control("from", Kind.DATE, "时间", date_format="%H:%M", range_end="to"),
        Control("to", Kind.DATE, "时间", date_format="%H:%M", range_start="from"),
    ]
    assert filled(plan("昨天8点到18点的", controls)) == {
        "day": "2023-03-14",
        "from": "08:00:00",
        "to": "18:00:00",
    }
    result = plan("查2023年3月10日的", controls)
    assert (filled(result), result.doubts) == ({"day": "2023-03-10"}, ())


def test_an_option_goes_by_the_words_before_its_explanation(filled):
    levels = dropdown("服务层级", "基础服务 — 影响力评估（无引文分析）", "全面服务 — 基础与全部引文语境提取")
    assert filled(plan("服务层级选全面服务", [levels])) == {"服务层级": [levels.options[1].text]}


def test_refusing_a_ticked_box_ticks_no_other(filled):
    boxes = [*checkboxes("选项", "学者筛选", checked=True), *checkboxes("选项", "作者验证", "按年份遍历")]
    result = plan("不要学者筛选", boxes)
    assert (filled(result), result.doubts) == ({"学者筛选": False}, ())


@pytest.mark.parametrize(
    ("caption", "instruction", "answer"),
    [
        ("是否在保", "查保修期过了的维修单", "否"),
        ("是否在保", "查没过保的维修单", "是"),
        ("平台是否介入", "查平台介入了的订单", "是"),
        ("平台是否介入", "平台是否介入为是的订单", "是"),
        ("是否审批", "要不要审批是否的会议室", "否"),
    ],
)
def test_a_question_is_answered_by_what_the_words_mean(caption, instruction, answer, filled):
    controls = [Control("code", Kind.TEXT, "编号"), dropdown(caption, "是", "否")]
    assert filled(plan(instruction, controls)) == {caption: [answer]}


@pytest.mark.parametrize(
    ("instruction", "name"),
    [("查谭永东家的账单", "谭永东"), ("查许军雨带的班", "许军雨")],
)
def test_a_name_ends_where_names_do(instruction, name, filled):
    assert filled(plan(instruction, [Control("who", Kind.TEXT, "姓名")])) == {"who": name}
