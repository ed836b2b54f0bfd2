from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leitai.errors import LeitaiError
from leitai.webnav.controls import Control, Kind, Option, Plan, Purpose
from leitai.webnav.planner import load_planner
from leitai.webnav.planner.encoder import WORDS_FILE
from leitai.webnav.planner.names import own_parts

TODAY = date(2023, 3, 15)


def plan(instruction, controls):
    return load_planner().plan(instruction, controls, TODAY)


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("查客户姓名为王小明的订单", {"name": "王小明"}),
        ("查一下李建国最近五个月的订单", {"name": "李建国", "from": "2022-10-15", "to": "2023-03-15"}),
        ("13912345678还没发货的订单", {"phone": "13912345678", "state": ["待发货"]}),
        ("用支付宝或银行卡付的订单", {"pay": ["支付宝", "银行卡"]}),
        ("支付方式除了微信都要", {"pay": ["支付宝", "银行卡"]}),
        ("渠道不是门店的订单", {"web": True}),
        ("取消勾选需要发票", {"invoice": False}),
        ("查西湖区的订单", {"area": ["浙江省/杭州市/西湖区"]}),
        ("收货地区为浙江省宁波市", {"area": ["浙江省/宁波市"]}),
        ("金额在五千元到两万元之间的订单", {"low": "0.5", "high": "2"}),
        ("2022年6月1日之后下单，金额不超过3万", {"from": "2022-06-01", "high": "3"}),
        ("订单状态不要待付款，要已完成", {"state": ["已完成"]}),
        ("客户姓名是“Ａnna 的店”", {"name": "Ａnna 的店"}),
    ],
)
def test_an_instruction_fills_what_it_asks_for(instruction, expected, orders, filled):
    result = plan(instruction, orders)
    assert (filled(result), result.leftover) == (expected, ())


@pytest.mark.parametrize(
    ("instruction", "words"),
    [
        ("查颜色为红色的已完成订单", "红色"),
        ("订单状态为已退款", "已退款"),
        ("客户姓名不是张三的订单", "张三"),
        ("查已完成的订单，然后全部删掉", "删掉"),
    ],
)
def test_what_fits_no_control_is_left_over(instruction, words, orders):
    assert any(words in text for text in plan(instruction, orders).leftover)


def test_a_date_is_left_over_on_a_form_without_one(orders):
    assert plan("查张三最近一年的订单", orders[:4]).leftover == ("最近一年",)


def test_an_instruction_that_sets_nothing_is_left_over_unless_it_asks_for_everything(orders):
    assert plan("查天津", orders[2:4]).leftover == ("天津",)
    assert not plan("查询所有记录", orders[2:4]).leftover


def test_a_caption_outranks_a_placeholder_copied_from_it(filled):
    boxes = [
        Control(name, Kind.TEXT, name, placeholder="请输入商品名称") for name in ("商品简介", "商品名称")
    ]
    result = plan("商品名称是华为手机", boxes)
    assert (filled(result), result.doubts) == ({"商品名称": "华为手机"}, ())


def test_quoted_text_is_taken_whole_whichever_way_the_marks_face(orders, filled):
    assert filled(plan("客户姓名为”去年、已完成“", orders)) == {"name": "去年、已完成"}


def test_a_second_value_for_a_single_choice_is_not_dropped_in_silence(orders):
    result = plan("订单状态为待付款和已完成", orders)
    assert result.leftover or result.doubts


def test_a_value_that_fits_two_boxes_alike_is_in_doubt():
    boxes = [Control("a", Kind.TEXT, "审核人"), Control("b", Kind.TEXT, "复核人")]
    [doubt] = plan("查王小明的记录", boxes).doubts
    assert "审核人 = 王小明" in doubt
    assert "复核人 = 王小明" in doubt


def test_only_a_refused_text_goes_into_a_box_that_excludes(filled):
    boxes = [Control(name, Kind.TEXT, name) for name in ("包含以下全部的关键词", "不包含以下关键词")]
    assert filled(plan("查包含全部关键词如“征信”的结果", boxes)) == {"包含以下全部的关键词": "征信"}
    assert filled(plan("查不包含关键词“征信”的结果", boxes)) == {"不包含以下关键词": "征信"}


def test_rewordings_that_share_little_with_their_options_are_understood(filled):
    lists = {"剂型": ("片剂", "注射剂", "滴眼剂"), "装修": ("毛坯", "简装", "精装")}
    controls = [Control(name, Kind.SELECT, name, options=tuple(map(Option, lists[name]))) for name in lists]
    assert filled(plan("查针剂", controls)) == {"剂型": ["注射剂"]}
    assert filled(plan("找没装修的房子", controls)) == {"装修": ["毛坯"]}


@pytest.mark.parametrize("instruction", ["查80年代之前的记录", "订五号会议室"])
def test_an_option_is_not_taken_for_its_neighbour_in_a_series(instruction):
    texts = ("80年代", "90年代", "一号会议室", "二号会议室")
    result = plan(instruction, [Control("list", Kind.SELECT, "范围", options=tuple(map(Option, texts)))])
    assert not result.steps
    assert result.leftover


def test_the_topic_picks_the_tab_that_it_is_clearly_most_like():
    tabs = [
        Control(name, Kind.BUTTON, name, group_id="tabs", purpose=Purpose.TAB)
        for name in ("采购公告", "中标结果")
    ]
    controls = [*tabs, Control("省份", Kind.SELECT, "省份", options=(Option("湖北省"), Option("安徽省")))]
    assert {step.control.id for step in plan("查湖北省的成交结果", controls).steps} == {"省份", "中标结果"}
    assert {step.control.id for step in plan("查湖北省的信息", controls).steps} == {"省份"}


def test_a_tab_is_picked_though_its_name_is_in_every_caption(filled):
    tabs = [
        Control(name, Kind.BUTTON, name, group_id="tabs", purpose=Purpose.TAB) for name in ("专利", "商标")
    ]
    boxes = [Control(name, Kind.TEXT, name) for name in ("商标名称", "商标注册号")]
    assert filled(plan("查注册号为27709568的商标记录", [*tabs, *boxes])) == {
        "商标": True,
        "商标注册号": "27709568",
    }


@pytest.mark.parametrize(
    ("instruction", "caption", "texts"),
    [
        ("住客是四个人", "入住人数", "4人 2人 3人"),
        ("学习周期三周", "学习周期", "21天 3个月 7天"),
        ("三个月以上没跟进的客户", "未跟进时长", "超过90天 30-90天 30天以内"),
        ("保证金超过20万", "保证金", "20万以上 5-20万 5万以下"),
        ("55寸的电视", "屏幕尺寸", "55英寸 65英寸 75英寸"),
        ("21级的学生", "年级", "2021级 2020级 2022级"),
        ("水质达到II类", "水质类别", "Ⅱ类 Ⅰ类 Ⅲ类"),
        ("2022年春季学期的课", "学年学期", "2021-2022-2 2021-2022-1 2022-2023-1 2022-2023-2"),
        ("2022-2023学年第一学期的课", "学年学期", "2022-2023-1 2021-2022-1 2021-2022-2 2022-2023-2"),
        ("包装是纸箱装", "包装方式", "箱装 散装 袋装"),
        ("不放大蒜的菜谱", "忌口食材", "大蒜 香菜 生姜"),
        ("住宿标准无所谓", "住宿标准", "不限 三星 五星"),
    ],
)
def test_an_option_is_found_in_another_unit_or_spelling(instruction, caption, texts, filled):
    options = tuple(map(Option, sorted(texts.split())))
    result = plan(
        instruction, [Control("list", Kind.SELECT, caption, options=options, multiple=caption == "忌口食材")]
    )
    assert filled(result) == {"list": texts.split()[:1]}
    assert not result.leftover


@pytest.mark.parametrize(
    ("instruction", "caption", "value"),
    [
        ("出自罗明之手的书", "著者", "罗明"),
        ("归星桥传媒股份有限公司所有的专利", "申请人", "星桥传媒股份有限公司"),
    ],
)
def test_a_value_leaves_out_the_words_that_frame_it(instruction, caption, value, filled):
    assert filled(plan(instruction, [Control("box", Kind.TEXT, caption)])) == {"box": value}


def test_the_words_around_a_value_tell_two_like_boxes_apart(filled):
    boxes = [Control(name, Kind.TEXT, name) for name in ("作者", "译者")]
    assert filled(plan("查王小明翻译的书", boxes)) == {"译者": "王小明"}
    assert filled(plan("查王小明写的书", boxes)) == {"作者": "王小明"}


def test_an_option_is_known_by_the_part_that_the_others_lack():
    parts = own_parts(["总装车间", "涂装车间", "价格升序", "价格降序", "有库存", "无库存"], "范围")
    assert [[name.text for name in own] for own in parts] == [["总装"], ["涂装"], ["升序"], ["降序"], [], []]


def test_a_waived_checkbox_ticks_no_other_and_an_excluded_one_ticks_the_rest(filled):
    boxes = [
        Control(name, Kind.CHECKBOX, name, group="题型", group_id="kinds")
        for name in ("单选", "填空", "解答")
    ]
    assert not any(filled(plan("解答不用勾选", boxes)).values())
    assert filled(plan("解答不要，别的题型都要", boxes)) == {"单选": True, "填空": True}


def test_a_button_for_a_period_comes_before_the_calendar_unless_that_is_named(filled):
    controls = [
        *(Control(name, Kind.RADIO, name, group="演出时间", group_id="when") for name in ("今天", "明天")),
        Control("sale", Kind.DATE, "开售日期"),
    ]
    assert filled(plan("查明天的演出", controls)) == {"明天": True}
    assert filled(plan("开售日期是明天", controls)) == {"sale": "2023-03-16"}


def test_a_range_of_years_takes_years(filled):
    ends = [Control("a", Kind.TEXT, "年度", range_end="b"), Control("b", Kind.TEXT, "年度", range_start="a")]
    assert filled(plan("查2010年到2012年的档案", ends)) == {"a": "2010", "b": "2012"}


def test_half_an_hour_is_not_taken_for_an_hour(filled):
    box = Control("time", Kind.SELECT, "耗时", options=(Option("30分钟内"), Option("1小时内")))
    assert filled(plan("半小时内能做好的菜", [box])) == {"time": ["30分钟内"]}


@pytest.mark.parametrize(
    ("instruction", "control"),
    [
        ("体重70公斤", Control("a", Kind.TEXT, "身高", unit="cm")),
        ("身份证号110101199003070000", Control("a", Kind.TEXT, "车牌号")),
        (
            "联通没发成功的",
            Control("a", Kind.SELECT, "发送结果", options=(Option("成功"), Option("等待"), Option("撤回"))),
        ),
    ],
)
def test_a_value_of_another_kind_or_after_a_negation_is_not_sent_in_silence(instruction, control):
    result = plan(instruction, [control])
    assert result.leftover or result.doubts


def test_a_count_in_words_that_sets_nothing_is_left_over(orders):
    assert plan("查已完成的订单，三件", orders[2:4]).leftover


def test_a_path_stays_with_the_field_that_is_named_before_it(filled):
    places = (Option("浙江省", (Option("杭州市", (Option("西湖区"),)),)),)
    trees = [Control(name, Kind.TREE, name, options=places) for name in ("出发地", "目的地", "中转地")]
    assert filled(plan("目的地是浙江省杭州市西湖区", trees)) == {"目的地": ["浙江省/杭州市/西湖区"]}


def test_a_placeholder_shows_how_to_write_an_address(filled):
    box = Control("to", Kind.TEXT, "目的地", placeholder="省/市/区")
    assert filled(plan("寄到广东省广州市天河区", [box])) == {"to": "广东省/广州市/天河区"}


def test_nothing_asked_is_nothing_planned(orders):
    assert plan("", orders) == plan("查询", []) == Plan()


def test_an_overlong_instruction_is_refused(orders):
    with pytest.raises(LeitaiError, match="over 500 characters"):
        plan("查" * 501, orders)


def test_the_shipped_model_is_under_30_mb():
    assert sum(path.stat().st_size for path in WORDS_FILE.parent.iterdir()) < 30e6


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.sampled_from(["待发货", "的", "不要", "金额", "3万", "到", "“", "去年"]) | st.text(max_size=3),
        max_size=9,
    )
)
def test_any_text_gives_a_plan_that_the_form_can_hold(orders, pieces):
    steps = plan("".join(pieces), orders).steps
    assert len({step.control.id for step in steps}) == len(steps)
    for step in steps:
        assert set(step.options) <= set(step.control.option_paths())
        assert step.control.multiple or len(step.options) <= 1


def test_a_value_after_one_box_s_name_never_goes_to_another_unremarked(filled):
    boxes = [Control(name, Kind.TEXT, name) for name in ("商品编号", "商品名称", "商品价格", "商品销量")]
    result = plan("查价格299、销量1000的", boxes)
    assert result.doubts or filled(result) == {"商品价格": "299", "商品销量": "1000"}
