"""The same form in real widget libraries, judged by each library's own model."""

import pytest

from leitai.webnav.controls import Kind, Step
from leitai.webnav.page import Form

# Key: its kind, what to do, and what the model must then hold under which name.
FIELDS = {
    "关键词": (Kind.TEXT, {"text": "新能源"}, "keyword", "新能源"),
    "数量": (Kind.TEXT, {"text": "12"}, "amount", 12),
    "状态": (Kind.SELECT, {"options": (("注销",),)}, "state", "注销"),
    "标签": (Kind.SELECT, {"options": (("高新",), ("国企",))}, "tags", ["高新", "国企"]),
    "公司": (Kind.SELECT, {"options": (("华远物流",),)}, "firm", "华远物流"),
    "车站": (Kind.TEXT, {"text": "北京西"}, "station", "北京西"),
    "地区": (Kind.TREE, {"options": (("江苏", "南京", "鼓楼区"),)}, "region", ["江苏", "南京", "鼓楼区"]),
    "开户行": (Kind.SELECT, {"options": (("第97支行",),)}, "bank", "第97支行"),
    "部门": (Kind.TREE, {"options": (("总部", "研发部", "后端组"),)}, "department", "后端组"),
    "女": (Kind.RADIO, {}, "sex", "女"),
    "线上": (Kind.CHECKBOX, {}, "channels", ["线上"]),
    "电话": (Kind.CHECKBOX, {"checked": False}, "channels", ["线上"]),
    "仅看有效": (Kind.CHECKBOX, {}, "valid", True),
    "成立日期": (Kind.DATE, {"text": "2021-11-30"}, "day", "2021-11-30"),
    "公告日期_1": (Kind.DATE, {"text": "2022-10-15"}, "span", ["2022-10-15", "2023-03-15"]),
    "公告日期_2": (Kind.DATE, {"text": "2023-03-15"}, "span", ["2022-10-15", "2023-03-15"]),
    "统计月份": (Kind.DATE, {"text": "2021-07"}, "month", "2021-07"),
    "寄件时间": (Kind.DATE, {"text": "2023-01-18 09:15:32"}, "moment", "2023-01-18 09:15:32"),
}
LACKS = {
    "element-plus": set(),
    "element-ui": set(),
    "antd": set(),
    "layui": {"标签", "公司", "车站", "地区"},
    "jquery": {"地区", "寄件时间"},
    "easyui": {"公司", "车站", "地区", "女", "线上", "电话", "仅看有效", "统计月份"},
}


@pytest.mark.parametrize("library", LACKS)
def test_every_widget_is_read_without_a_trace_and_then_reaches_the_model(tab, widgets, library):
    fields = {key: field for key, field in FIELDS.items() if key not in LACKS[library]}
    tab.goto(f"{widgets}{library}.html")
    untouched = tab.evaluate("model()")
    with Form(tab) as form:
        controls = {control.key: control for control in form.read(thorough=True)}
        assert {key: controls[key].kind for key in fields} == {key: field[0] for key, field in fields.items()}
        assert [option.text for option in controls["状态"].options] == ["存续", "注销", "吊销", "已迁出"]
        assert len(controls["开户行"].options) == 120
        assert ("总部", "研发部", "后端组") in controls["部门"].option_paths()
        assert controls["公告日期_1"].range_end == controls["公告日期_2"].id
        assert tab.evaluate("model()") == untouched

        for key, (_, aim, _, _) in fields.items():
            form.apply(Step(controls[key], **aim))
    model = tab.evaluate("model()")
    wanted = {name: value for _, _, name, value in fields.values()}
    assert {name: model.get(name) for name in wanted} == wanted
    assert tab.evaluate("sent") == []
