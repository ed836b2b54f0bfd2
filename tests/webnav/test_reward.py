from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.webnav.formats import Action, Label, NodeType, Operation, SiteLabels
from leitai.webnav.reward import Rates, break_down, mark, succeeds

SEARCH, TAB, OTHER_TAB, CLOSE, CONFIRM = (
    Operation.on(key, NodeType.BUTTON) for key in ("查询", "基金", "债券", "关闭", "确认")
)
CODE = Operation.on("代码", NodeType.TEXT, "000010")
BOX, OPTION = Operation.on("分类", NodeType.DROPDOWN), Operation.on("年报", NodeType.OPTION)
TRUTH = Label("查基金000010的年报", (SEARCH, CLOSE, TAB, CODE, BOX, OPTION, CONFIRM))


def plan(*operations):
    return replace(TRUTH, operations=tuple(operations))


@given(st.permutations(TRUTH.operations))
def test_order_makes_no_difference(operations):
    assert succeeds(plan(*operations), TRUTH, strict=True)


@pytest.mark.parametrize(
    ("predicted", "official", "strict"),
    [
        (plan(SEARCH, TAB, CODE, BOX, OPTION), True, True),
        (plan(SEARCH, CODE, BOX, OPTION), True, False),
        (plan(SEARCH, OTHER_TAB, CODE, BOX, OPTION), True, False),
        (plan(SEARCH, TAB, OTHER_TAB, CODE, BOX, OPTION), True, False),
        (plan(TAB, CODE, BOX, OPTION, CONFIRM), False, False),
        (plan(SEARCH, TAB, CODE, OPTION), False, False),
        (plan(SEARCH, TAB, CODE, BOX, OPTION, Operation.on("季报", NodeType.OPTION)), False, False),
        (plan(SEARCH, TAB, replace(CODE, value="10"), BOX, OPTION), False, False),
        (plan(SEARCH, TAB, replace(CODE, action=Action.CLICK), BOX, OPTION), False, False),
        (plan(SEARCH, TAB, CODE, BOX, replace(OPTION, type=NodeType.RADIO)), False, False),
    ],
)
def test_the_reward_needs_the_search_button_and_every_other_node_exactly(predicted, official, strict):
    assert (succeeds(predicted, TRUTH), succeeds(predicted, TRUTH, strict=True)) == (official, strict)


def test_the_search_button_is_the_labels_first_whatever_it_says():
    advanced = Operation.on("高级搜索", NodeType.BUTTON)
    assert not succeeds(plan(SEARCH, CODE), plan(advanced, CODE))
    assert succeeds(plan(CODE, advanced), plan(advanced, CODE), strict=True)


def test_a_missing_instruction_fails_and_the_breakdown_says_where():
    short, medium = Label("查000010", (SEARCH, CODE)), Label("查年报", (SEARCH, BOX, OPTION))
    labels = [SiteLabels("甲", (TRUTH, short)), SiteLabels("乙", (short, medium))]
    marks = mark(
        [SiteLabels("乙", (medium,)), SiteLabels("甲", (short, plan(SEARCH, CODE, BOX, OPTION)))], labels
    )

    assert [one.answered for one in marks] == [True, True, False, True]
    assert Rates.of(marks) == Rates(4, 75, 50)
    breakdown = break_down(marks)
    assert breakdown.by_site == {"甲": Rates(2, 100, 50), "乙": Rates(2, 50, 50)}
    assert breakdown.by_length == {"1": Rates(2, 50, 50), "2-4": Rates(1, 100, 100), "5+": Rates(1, 100, 0)}
    assert breakdown.by_node_type["输入框"] == Rates(3, 200 / 3, 100 / 3)
    assert breakdown.by_node_type["按钮"].instructions == 1


def test_a_second_guess_gains_nothing():
    (only,) = mark([SiteLabels("甲", (plan(SEARCH), TRUTH, TRUTH))], [SiteLabels("甲", (TRUTH,))])
    assert not only.success
