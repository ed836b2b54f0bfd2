import subprocess
import sys
from datetime import date
from pathlib import Path

from leitai.webnav.formats import Label, NodeType, Operation, read_labels
from leitai.webnav.record import Recorder, save_label
from leitai.webnav.replay import replay
from leitai.webnav.sites import load_sites
from leitai.webnav.sites.server import SiteServer


def entries(label):
    return [(operation.key, operation.type, operation.value) for operation in label.operations]


def test_a_persons_work_becomes_a_label_that_replays(tab, widgets):
    address = f"{widgets}element-plus.html?only=关键词,状态,部门,性别,渠道,成立日期"
    tab.goto(address)
    recorder = Recorder(tab)
    tab.get_by_label("关键词").fill("打错了")
    tab.get_by_label("关键词").fill("新能源")
    tab.locator(".el-select").first.click()
    tab.get_by_role("option", name="注销").click()
    tab.locator(".el-form-item", has_text="部门").locator(".el-select").click()
    for text in ("销售部", "男", "女", "门店"):
        tab.get_by_text(text, exact=True).click()
    tab.get_by_label("成立日期").click()
    tab.locator(".el-date-table td.available:visible", has_text="15").click()
    tab.get_by_text("查询").click()
    label, model = recorder.next_label("查注销的新能源企业"), tab.evaluate("model()")

    assert entries(label) == [
        ("查询", NodeType.BUTTON, ""),
        ("关键词", NodeType.TEXT, "新能源"),
        ("状态", NodeType.DROPDOWN, ""),
        ("注销", NodeType.OPTION, ""),
        ("部门", NodeType.TREE, ""),
        ("分部", NodeType.TREE_OPTION, ""),
        ("销售部", NodeType.TREE_OPTION, ""),
        ("女", NodeType.RADIO, ""),
        ("门店", NodeType.CHECKBOX, ""),
        ("成立日期", NodeType.DATE, model["day"]),
    ]
    tab.goto(address)
    assert replay(tab, label.operations).submitted
    assert tab.evaluate("model()") == model


def test_a_search_that_leaves_the_page_is_recorded_with_its_tab(tab, forms):
    tab.goto(forms + "tabs.html")
    recorder = Recorder(tab)
    tab.get_by_text("火车票").click()
    tab.fill("[name=train]", "G12")
    with tab.expect_navigation():
        tab.press("[name=train]", "Enter")
    assert entries(recorder.next_label("查G12")) == [
        ("查询", NodeType.BUTTON, ""),
        ("火车票", NodeType.BUTTON, ""),
        ("车次", NodeType.TEXT, "G12"),
    ]


def test_an_option_that_stands_out_under_the_mouse_is_not_recorded_as_a_tab(tab):
    with SiteServer() as server:
        tab.goto(server.url(load_sites()["mingjing"]))
        recorder = Recorder(tab)
        for text in ("请选择", "民间借贷纠纷", "检索"):
            tab.get_by_text(text, exact=True).locator("visible=true").first.click(delay=200)
        label = recorder.next_label("查民间借贷")
    assert entries(label) == [
        ("检索", NodeType.BUTTON, ""),
        ("案由", NodeType.TREE, ""),
        *((text, NodeType.TREE_OPTION, "") for text in ("民事案由", "合同纠纷", "民间借贷纠纷")),
    ]


def test_no_password_is_stored_even_when_it_is_shown(tab):
    tab.set_content(
        "账号 <input id=a> 甲 <input id=b type=password> 查询口令 <input id=c> "
        "乙 <input id=d type=password> <button>查询</button>"
    )
    recorder = Recorder(tab)
    tab.evaluate("d.type = 'text'")
    for box, text in {"#a": "wang", "#b": "secret1", "#c": "secret2", "#d": "secret3"}.items():
        tab.fill(box, text)
    tab.click("button")
    assert [operation.value for operation in recorder.next_label("查wang").operations] == ["", "wang"]


def test_closing_the_page_ends_the_recording_without_a_label(tab, forms):
    tab.goto(forms + "orders.html")
    recorder = Recorder(tab)
    tab.close()
    assert recorder.next_label("查询") is None


def test_labels_are_added_to_a_file_with_their_dates(tmp_path):
    path, label = tmp_path / "labels.json", Label("查询", (Operation.on("查询", NodeType.BUTTON),))
    for day in (1, 1, 2):
        save_label(path, "订单", label, date(2024, 5, day))
    assert [(site.today.day, len(site.labels)) for site in read_labels(path)] == [(1, 2), (2, 1)]


def test_training_on_a_recording_announces_no_other_day_than_its_own(tmp_path):
    steps = (Operation.on("查询", NodeType.BUTTON), Operation.on("姓名", NodeType.TEXT, "张三"))
    save_label(tmp_path / "labels.json", "站", Label("查张三", steps), date(2024, 5, 1))
    command = [Path(sys.executable).with_name("leitai"), "webnav", "train", "labels.json", "-o", "model"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).startswith("Wrote model")
