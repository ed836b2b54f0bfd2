import pytest

from leitai.webnav.planner.amounts import find_amounts


@pytest.mark.parametrize(
    ("phrase", "low", "high"),
    [
        ("两万五", 25_000, 25_000),
        ("1,200元", 1200, 1200),
        ("100到200万", 1_000_000, 2_000_000),
        ("5000至1万元之间", 5000, 10_000),
        ("10k-15k", 10_000, 15_000),
        ("18和25岁之间", 18, 25),
        ("不超过三十岁", None, 30),
        ("80分及以上", 80, None),
        ("别超过八百", None, 800),
        ("五千万到两个亿", 50_000_000, 200_000_000),
        ("满三千", 3000, None),
        ("-5", -5, -5),
        ("1万5", 15_000, 15_000),
        ("一米七五往上", 1.75, None),
        ("3星及以上", 3, None),
        ("三个月到半年", 0.25, 0.5),
        ("500克到2公斤", 0.5, 2),
    ],
)
def test_a_phrase_gives_its_ends(phrase, low, high):
    [amount] = find_amounts(f"为{phrase}的")
    assert (amount.low, amount.high, amount.end - amount.start) == (low, high, len(phrase))


@pytest.mark.parametrize(
    ("phrase", "unit", "written"),
    [
        ("500万", "万元", "500"),
        ("500万", "", "5000000"),
        ("5000元", "万元", "0.5"),
        ("500", "万元", "500"),
        ("三秒", "毫秒", "3000"),
        ("三斤", "kg", "1.5"),
        ("2千克", "克", "2000"),
    ],
)
def test_an_amount_is_written_in_the_unit_of_its_box(phrase, unit, written):
    [amount] = find_amounts(phrase)
    assert amount.written(amount.low, unit) == written
