from datetime import date

from leitai.webnav.formats import Label, NodeType, Operation, read_labels
from leitai.webnav.record import Recorder, save_label
from leitai.webnav.replay import replay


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
