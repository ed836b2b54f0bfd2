import pytest

from leitai.webnav.controls import Kind, Purpose, Step
from leitai.webnav.page import ActionError, Form


def read(tab, html=None):
    if html:
        tab.set_content(html)
    with Form(tab) as form:
        return {control.key: control for control in form.read()}


@pytest.mark.parametrize(
    "html",
    [
        "<label for=a>姓名</label> <input id=a>",
        "<table><tr><td>学号<td><input><tr><td><b>*</b>姓&emsp;名：<td><input id=a></table>",
        "<div style='display:flex;gap:20px'><div>学号<br><input></div><div>姓名<br><input id=a></div></div>",
        "<table><tr><th>学号<th>姓名<tr><td><input><td><input id=a></table>",
        "<span style='display:inline-flex;gap:20px'><i>姓</i><i>名</i></span> <input id=a>",
        "<h2>学生查询</h2><input placeholder=学号> <input id=a placeholder=姓名> <button>查询</button>",
        "学费 <input> 元 &emsp; 姓名 <input id=a>",
        "<p><label for=a>学号</label> <input></p><br><br><p><label for=b>姓名</label> <input id=a></p>",
        "<input id=a aria-label=姓名>",
        "<div style='background:#eee;width:200px'><label for=a style='position:absolute'>姓名</label>"
        "<div><input id=a style='opacity:0;width:190px'></div></div>",
    ],
)
def test_a_box_gets_the_caption_that_a_person_would_give_it(tab, html):
    tab.set_content(html)
    with Form(tab) as form:
        form.apply(Step(next(control for control in form.read() if control.key == "姓名"), text="张三"))
    assert tab.input_value("#a") == "张三"


def test_an_old_portal_is_read_in_spite_of_its_notice_its_fold_and_its_built_ins(tab, forms):
    tab.goto(forms + "portal.html")
    controls = read(tab)
    inputs = {key: control.kind for key, control in controls.items() if not control.purpose}
    assert inputs == {
        "站内搜索": Kind.TEXT,
        "企业名称": Kind.TEXT,
        "法人": Kind.TEXT,
        "地址": Kind.SELECT,
        "请选择城市": Kind.SELECT,
        "注册资本_1": Kind.TEXT,
        "注册资本_2": Kind.TEXT,
        "发证日期_1": Kind.DATE,
        "发证日期_2": Kind.DATE,
        "许可证号": Kind.TEXT,
    }
    assert controls["注册资本_2"].unit == "万元"
    assert controls["注册资本_2"].range_start == controls["注册资本_1"].id
    assert controls["查询"].purpose is Purpose.SEARCH


def test_a_tab_whose_name_ends_in_a_word_for_searching_is_a_tab(tab):
    looks = {"开课信息": "color:white;background:navy", "考试安排": "", "成绩查询": ""}
    row = "".join(
        f"<span onclick='0' style='cursor:pointer;padding:8px;{look}'>{name}</span>"
        for name, look in looks.items()
    )
    controls = read(tab, f"<div>{row}</div><p>学号 <input> <button>查询</button>")
    assert {controls[name].purpose for name in looks} == {Purpose.TAB}


def test_folding_leaves_the_page_as_it_was(tab, forms):
    tab.goto(forms + "portal.html")
    with Form(tab) as form:
        form.read()
        form.fold()
    assert tab.is_hidden("#more")


def test_reading_presses_no_button_and_sees_no_password_or_result_row(tab, forms):
    tab.goto(forms + "orders.html")
    tab.evaluate("list.hidden = false")
    controls = read(tab)
    assert tab.evaluate("pressed") == []
    assert [key for key, control in controls.items() if not control.purpose] == [
        "客户名称",
        "订单号",
        "订单状态",
        "查询口令",
    ]
    assert {controls[key].purpose for key in ("保存", "新增", "导出", "删除")} == {Purpose.COMMIT}


@pytest.mark.parametrize(
    "words", ["确定删除这条记录吗？<button id=b>确定</button>", "请阅读协议<button id=b>同意</button>"]
)
def test_a_notice_is_not_answered_for_the_user(tab, words):
    notice = f"<div style='position:fixed;inset:0;background:white'>{words}</div>"
    assert "姓名" in read(tab, f"姓名 <input>{notice}<script>b.onclick = () => b.remove()</script>")
    assert tab.is_visible("#b")


def test_a_notice_that_asks_only_to_be_read_is_closed_and_named_conditions_are_unfolded(tab):
    notice = (
        "<div id=n style='position:fixed;inset:0;background:white'>公告<button id=b>已阅读</button></div>"
    )
    fold = "<a href='#' id=m>更多报考条件</a><p id=p hidden>学历 <input></p>"
    script = "<script>b.onclick = () => n.remove(); m.onclick = () => { p.hidden = !p.hidden }</script>"
    assert {"姓名", "学历"} <= read(tab, f"姓名 <input>{fold}{notice}{script}").keys()


def test_under_a_dialog_only_its_own_form_counts(tab):
    dialog = "<dialog id=d>电话 <input> <button>查询</button></dialog><script>d.showModal()</script>"
    assert list(read(tab, f"姓名 <input>{dialog}")) == ["电话", "查询"]


def test_drawn_controls_are_found_by_how_they_behave(tab, forms):
    tab.goto(forms + "drawn.html")
    controls = read(tab)
    rooms = [(control.key, control.checked) for control in controls.values() if control.kind is Kind.RADIO]
    assert rooms == [("不限", True), ("一室", False), ("两室", False)]
    assert [option.text for option in controls["朝向"].options] == ["朝南", "朝北", "东西向"]


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_a_box_in_a_shadow_root_is_filled(tab, mode):
    script = f"root = host.attachShadow({{mode: '{mode}'}}); root.innerHTML = '<slot></slot> <input>'"
    tab.set_content(f"<x-field id=host>姓名</x-field><script>{script}</script>")
    with Form(tab) as form:
        (control,) = form.read()
        form.apply(Step(control, text="张三"))
    assert (control.key, tab.evaluate("root.querySelector('input').value")) == ("姓名", "张三")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_form_in_a_frame_is_worked_whatever_its_origin(tab, forms, host):
    tab.goto(forms + "results.html")
    address = forms.replace("127.0.0.1", host) + "orders.html"
    tab.set_content(f"<iframe src='{address}' style='margin:900px 60px;width:1200px;height:300px'></iframe>")
    with Form(tab) as form:
        controls = {control.key: control for control in form.read()}
        form.apply(Step(controls["客户名称"], text="华远"))
        form.press(controls["查询"])
        assert form.results().columns == ("订单号", "客户", "启用")
    assert tab.frames[1].evaluate("[pressed, document.forms[0].customer.value]") == [["查询"], "华远"]


@pytest.mark.parametrize(
    ("html", "aim", "reason"),
    [
        ("编号 <input maxlength=3>", {"text": "12345"}, "holds 123"),
        ("编号 <input disabled>", {"text": "1"}, "disabled"),
        ("编号 <input type=number max=9>", {"text": "12"}, "9"),
        ("编号 <input onblur='value = \"\"'>", {"text": "1"}, "holds nothing"),
        ("编号 <select><option>甲<option>乙</select>", {"options": (("丙",),)}, "offers no 丙"),
        ("<label><input type=checkbox onclick='return false'>编号</label>", {}, "did not switch on"),
    ],
)
def test_a_value_that_does_not_take_is_named(tab, html, aim, reason):
    tab.set_content(html)
    with Form(tab) as form, pytest.raises(ActionError, match=f"编号: .*{reason}"):
        form.apply(Step(form.read()[0], **aim))


def test_a_button_that_shows_only_a_magnifying_glass_is_the_search(tab, widgets):
    tab.goto(widgets + "data.js")
    glyphs = ["e615", "e640", "e654", "e669", "e60b", "e66f", "e63c", "e605", "e61f", "e673"]
    buttons = "".join(f"<button><i class=layui-icon>&#x{glyph};</i></button>" for glyph in glyphs)
    tab.set_content(f"<link rel=stylesheet href={widgets}node_modules/layui/dist/css/layui.css>{buttons}")
    tab.evaluate("async () => void (await document.fonts.load('16px layui-icon'))")
    tab.eval_on_selector("button", "first => void (first.onclick = () => (pressed = 1))")
    with Form(tab) as form:
        (search,) = form.read()
        form.press(search)
    assert (search.purpose, tab.evaluate("pressed")) == (Purpose.SEARCH, 1)


def test_reading_never_turns_the_page_of_results(tab):
    arrow = "<i class=icon-arrow-right style='display:inline-block;width:12px;height:12px'></i>"
    controls = read(tab, f"姓名 <input> <button onclick='document.title = 2'>下一页 {arrow}</button>")
    assert (tab.title(), [key for key, control in controls.items() if not control.purpose]) == ("", ["姓名"])


def test_a_text_box_that_shares_the_style_of_date_boxes_is_text(tab):
    assert read(tab, "商品名称 <input class=RangePicker>")["商品名称"].kind is Kind.TEXT


def test_a_checkbox_does_not_take_the_caption_of_the_box_above_it(tab):
    controls = read(
        tab, "<div>退款时间：<input></div><div><label><input type=checkbox>只看我的</label></div>"
    )
    assert controls["只看我的"].group == ""


def test_both_ends_of_a_range_have_its_unit(tab):
    controls = read(tab, "面积 <input> - <input> <span>㎡</span>")
    assert (controls["面积_1"].unit, controls["面积_2"].unit) == ("㎡", "㎡")


def test_a_label_for_screen_readers_beats_a_distant_text(tab):
    hidden = "<span style='position:absolute;clip:rect(0,0,0,0)'>规则名称</span>"
    assert "规则名称" in read(tab, f"规则库 <label style=margin-left:200px>{hidden}<input></label>")


def test_the_last_of_two_wide_tabs_is_no_fold(tab):
    tabs = "".join(
        f"<li class='tab {state}' style='flex:1;cursor:pointer'>{name}</li>"
        for name, state in (("运费", "on"), ("标准", ""))
    )
    controls = read(
        tab, f"<ul style=display:flex>{tabs}</ul><div hidden><input></div><div>重量 <input></div>"
    )
    assert (controls["运费"].purpose, controls["标准"].purpose) == (Purpose.TAB, Purpose.TAB)


def test_a_cascade_whose_lists_are_nested_keeps_each_option_under_its_parent(tab, forms):
    tab.goto(forms + "nested.html")
    assert sorted(read(tab)["学科"].option_paths()) == sorted(
        [("理工",), ("理工", "建筑"), ("理工", "材料"), ("农医",), ("农医", "园艺"), ("农医", "中药")]
    )


def test_a_bottom_sheet_is_closed_and_a_box_that_swaps_its_input_keeps_its_id(tab, forms):
    tab.goto(forms + "sheet.html")
    with Form(tab) as form:
        (job,) = (control for control in form.read() if not control.purpose)
        form.apply(Step(job, options=(("记者",),)))
        assert [(control.id, control.value) for control in form.read()] == [(job.id, "记者")]
