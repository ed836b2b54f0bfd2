"""Small pages in the styles of today's consoles and of old portals, read as a person would read them."""

from pathlib import Path

import pytest

from leitai.webnav.controls import Kind, Purpose, Step
from leitai.webnav.page import Focus, Form

STEPS = Path(__file__).with_name("steps.html").as_uri()
STYLE = """<style>
body { font: 14px sans-serif; margin: 30px }
p, .row { display: flex; gap: 8px; align-items: center }
button, .card { cursor: pointer; padding: 6px 10px; border: 0; background: none; color: inherit }
.card { border: 1px solid #ccc }
small { display: block; font-size: 12px }
.cover { position: fixed; inset: 0; background: white }
</style>"""


def read(tab, html):
    tab.set_content(f"<!doctype html>{STYLE}{html}")
    with Form(tab) as form:
        return {control.key: control for control in form.read()}


def fields(tab, html):
    return {key: control for key, control in read(tab, html).items() if not control.purpose}


def chips(chosen, plain=""):
    """日报, 周报 and 月报, of which the second is on."""
    return f"<button {plain}>日报</button><button {chosen}>周报</button><button {plain}>月报</button>"


@pytest.mark.parametrize(
    "html",
    [
        "<p>周期"
        + chips("style='background:oklab(0.7 -0.16 0.05 / 0.2)'", "style='color:oklch(0.7 0.04 257)'"),
        "<body style=background:#111><p>周期" + chips("style=background:#eee", "style=background:#222"),
        "<p>周期" + chips("style='background:linear-gradient(#36f, #63f)'"),
        "<p>周期" + chips("data-state=on", "data-state=off"),
        "<p style=background:#f4f4f5>" + chips("style=background:white"),
        "<p>" + chips("style='border-bottom:2px solid #06f'"),
        "<p>周期<button>日报 (3)</button><button class=on>周报 <b>12</b></button><button>月报 (0)</button>",
        "<p>周期： 日报<input type=radio> 周报<input type=radio checked> 月报<input type=radio>",
        "<div class=row>周期"
        + "".join(
            f"<div class=card style='{look}'><div>{name}</div><small>每次更新后发送</small></div>"
            for name, look in (("日报", ""), ("周报", "border-color:#06f"), ("月报", ""))
        ),
    ],
)
def test_the_chosen_one_of_a_row_is_seen(tab, html):
    assert [(key, one.kind, one.checked) for key, one in fields(tab, html).items()] == [
        (name, Kind.RADIO, name == "周报") for name in ("日报", "周报", "月报")
    ]


def test_numbers_that_tell_choices_apart_are_no_counts(tab):
    html = "<label><input type=checkbox>年报(2022)</label><label><input type=checkbox>年报(2023)</label>"
    assert list(fields(tab, html)) == ["年报(2022)", "年报(2023)"]


@pytest.mark.parametrize(
    "html",
    [
        "<p>操作按钮<button>拉取列表</button><button>重建索引</button><button>检查网络</button>",
        "<p>账号<button>刷新余额</button><button style=background:#0c6>全部签到</button>",
        "<p><button class=card style=background:#06f>运行</button><button class=card>停止</button>",
        "<div class=card><small>实例</small><h2>两台</h2><small>云上</small></div>",
        "<button aria-expanded=true>文件 ▾</button>",
    ],
)
def test_a_toolbar_a_card_and_an_open_fold_are_no_fields(tab, html):
    assert all(one.purpose not in (None, Purpose.TAB) for one in read(tab, html).values())


@pytest.mark.parametrize(
    "html",
    [
        "<div>单号<small>在短信里可以找到</small><input></div>",
        "<p><span>单号</span><span>（选填）</span><input>",
        "<p><span>单号</span><span>+86</span><input>",
        f"<p>单号（{'可以不填，' * 8}）<input>",
        "<div class=row><span>①</span><span>单号</span></div><input>",
        "<p>单号<i style='font-family:\"Material Icons\"'>help</i><input>",
        "<div style=position:relative><input><label style='position:absolute;left:8px'>单号</label></div>",
        "<p><span style='font:500 18px serif'>订单列表</span><input placeholder=单号>",
        "<p><span style='font:500 18px serif'>单号</span><input placeholder='例如 1001'>",
        "<p><span>本周</span><span class=card>单号：全部 ▾</span>",
    ],
)
def test_a_caption_is_found_among_hints_icons_and_titles(tab, html):
    assert list(fields(tab, html)) == ["单号"]


def test_a_unit_after_a_list_is_not_the_next_caption(tab):
    controls = fields(tab, "<div>每页<select><option>10</select>条 距离<input></div>")
    assert [(key, one.unit) for key, one in controls.items()] == [("每页", "条"), ("距离", "")]


def test_only_like_boxes_make_a_range(tab):
    day, start, end, model, most = fields(
        tab,
        "<p><input type=date><input type=time>—<input type=time>"
        "<p>模型<input placeholder=MiniMax>Max Tokens<input>",
    ).values()
    assert [one.range_end for one in (day, start, model)] == ["", end.id, ""]
    assert not most.range_start


def test_an_option_may_begin_like_a_prompt(tab):
    (kind,) = fields(tab, "题型<select><option>选择题<option>判断题</select>").values()
    assert [option.text for option in kind.options] == ["选择题", "判断题"]


def test_a_radio_that_reads_like_a_prompt_is_not_opened(tab):
    html = (
        "<label><input type=radio style=opacity:0><span style=cursor:pointer class=card>填写</span></label>"
    )
    assert (fields(tab, html)["填写"].kind, tab.is_checked("input")) == (Kind.RADIO, False)


def test_a_list_that_drops_its_input_stays_one_when_its_choice_reads_like_an_order(tab):
    face = "<span id=face class=card style=width:200px><input role=combobox readonly style=border:0></span>"
    tab.set_content(f"{STYLE}<p>付款方式{face}")
    with Form(tab) as form:
        (before,) = form.read(options=False)
        tab.evaluate("face.innerHTML = '支付宝'")
        (after,) = form.read(options=False)
    assert (after.id, after.kind, after.value) == (before.id, Kind.SELECT, "支付宝")


def test_a_switch_between_the_names_of_its_states_is_one_control(tab):
    pill = "<span class=switch style='width:40px;height:20px;border-radius:10px;background:#ccc'></span>"
    parts = f"<input type=checkbox style=opacity:0;position:absolute><b>浅色</b>{pill}<b>深色</b>"
    assert list(fields(tab, f"<p>主题<span class='row switch' style=cursor:pointer>{parts}</span>")) == [
        "主题"
    ]


@pytest.mark.parametrize(("title", "keys"), [("新建连接", ["账号"]), ("请登录", ["姓名"])])
def test_a_dialog_with_a_password_is_closed_only_where_it_signs_in(tab, title, keys):
    cancel = "<button onclick=parentNode.remove()>取消</button>"
    dialog = f"<div class=cover><h3>{title}</h3>账号<input><input type=password>{cancel}</div>"
    assert list(fields(tab, f"<p style=margin-top:300px>姓名<input></p>{dialog}")) == keys


@pytest.mark.parametrize(
    "button",
    [
        "<button id=b aria-expanded=false aria-controls=more>以下为高级配置，请谨慎修改</button>",
        "<button id=b>筛选 ▾</button>",
        "<button id=b>筛选</button>",
    ],
)
def test_a_fold_is_known_by_what_it_controls_or_by_its_place(tab, button):
    more = "<div id=more hidden>学历<input></div><script>b.onclick = () => (more.hidden = false)</script>"
    assert list(fields(tab, f"<p>姓名<input><button>搜索</button>{button}</p>{more}")) == ["姓名", "学历"]


def test_a_city_is_reached_where_a_picker_shows_only_provinces_at_first(tab):
    tab.goto(STEPS)
    with Form(tab) as form:
        (place,) = form.read(focus=Focus("苏州的"))
        assert list(place.option_paths()) == [("浙江省",), ("江苏省",), ("江苏省", "苏州市")]
        form.apply(Step(place, options=(("江苏省", "苏州市"),)))
    assert tab.inner_text("#face") == "苏州市"


@pytest.mark.parametrize(("words", "clicked"), [("苏州的", ["江苏省"]), ("张三的", [])])
def test_a_quick_reading_opens_only_the_provinces_that_matter(tab, words, clicked):
    tab.goto(f"{STEPS}#arrows")
    with Form(tab) as form:
        form.read(focus=Focus(words))
    assert tab.evaluate("clicked") == clicked
