import pytest

from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.page import open_browser
from leitai.webnav.replay import replay
from leitai.webnav.sites import Query, load_sites
from leitai.webnav.sites.server import SiteServer

SITES = load_sites()
PATIENCE_SECONDS = 60


@pytest.fixture(scope="module")
def server():
    with SiteServer() as running:
        yield running


@pytest.fixture(scope="module")
def page():
    with open_browser() as browser:
        yield browser.new_page()


def press(page, text):
    page.get_by_text(text, exact=True).locator("visible=true").last.click()


@pytest.mark.parametrize("site", SITES.values(), ids=SITES)
def test_replaying_a_long_label_sends_exactly_the_intended_query(server, page, site):
    example = max(generate(site, 12, 1, Phrasing.MIXED), key=lambda one: len(one.wishes))
    page.goto(server.url(site))
    assert replay(page, example.label.operations).reasons == ()
    assert server.take_queries(PATIENCE_SECONDS) == [example.query]


def test_outlined_tabs_beside_a_hidden_panel_are_not_taken_for_a_dropdown(server, page):
    site = SITES["guanshu"]
    example = next(one for one in generate(site, 30, 1, Phrasing.MIXED) if one.query.tab == "月度")
    page.goto(server.url(site))
    assert replay(page, example.label.operations).reasons == ()
    assert server.take_queries(PATIENCE_SECONDS) == [example.query]


def test_a_choice_counts_only_once_confirmed_and_only_under_its_tab(server, page):
    page.goto(server.url(SITES["canglan"]))
    page.get_by_placeholder("标题关键字").first.fill("回购")
    press(page, "基金")
    page.get_by_placeholder("文件类别").click()
    press(page, "净值披露")
    page.keyboard.press("Escape")
    page.get_by_placeholder("文件类别").click()
    for text in ("清算报告", "确认", "查询"):
        press(page, text)
    assert server.take_queries(PATIENCE_SECONDS) == [
        Query("canglan", "基金", {"fund_category": ("清算报告",)})
    ]


def test_a_station_counts_only_once_its_suggestion_is_picked(server, page):
    page.goto(server.url(SITES["yungui"]))
    boxes = page.get_by_placeholder("输入车站名")
    boxes.nth(0).fill("三亚")
    boxes.nth(1).fill("虹桥")
    page.locator("li").get_by_text("上海虹桥").click()
    press(page, "查询车票")
    assert server.take_queries(PATIENCE_SECONDS) == [Query("yungui", "单程", {"to": ("上海虹桥",)})]


def test_reset_empties_the_form(server, page):
    page.goto(server.url(SITES["fenghe"]))
    page.get_by_placeholder("输入名称或系列").fill("稳盈")
    for text in ("美元", "可质押", "请选择", "手机银行", "清空条件", "筛选"):
        press(page, text)
    assert server.take_queries(PATIENCE_SECONDS) == [Query("fenghe", "", {})]
