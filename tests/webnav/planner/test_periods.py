from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.periods import find_periods

WEDNESDAY = date(2023, 3, 15)

CASES = """
最近五个月|2022-10-15|2023-03-15
两年之内|2021-03-15|2023-03-15
近半年间|2022-09-15|2023-03-15
过去一年半|2021-09-15|2023-03-15
一个半月内|2023-01-31|2023-03-15
最近7天|2023-03-08|2023-03-15
3月内|2022-12-15|2023-03-15
未来两周|2023-03-15|2023-03-29
２０１８年１月１日到2023年3月1日期间|2018-01-01|2023-03-01
2022-01-05~2022/2/7|2022-01-05|2022-02-07
2022-01-05-2022-02-07|2022-01-05|2022-02-07
20220105至20220207|2022-01-05|2022-02-07
二〇二一年十二月三十一日|2021-12-31|2021-12-31
2021年3月1日到15日|2021-03-01|2021-03-15
2021年3月1日和4月2号之间|2021-03-01|2021-04-02
2021-03-01至04-02|2021-03-01|2021-04-02
去年11月到2月|2022-11-01|2023-02-28
2019年11月到2月|2019-11-01|2020-02-29
去年3至5月|2022-03-01|2022-05-31
2020到2022年|2020-01-01|2022-12-31
2020-2022年|2020-01-01|2022-12-31
2020年2月|2020-02-01|2020-02-29
上个月|2023-02-01|2023-02-28
上月5号|2023-02-05|2023-02-05
去年年底|2022-12-31|2022-12-31
3月下旬|2023-03-21|2023-03-31
去年第四季度|2022-10-01|2022-12-31
上季度|2022-10-01|2022-12-31
2021年上半年|2021-01-01|2021-06-30
上周|2023-03-06|2023-03-12
下周五|2023-03-24|2023-03-24
上周一到周三|2023-03-06|2023-03-08
大前天|2023-03-12|2023-03-12
三天后|2023-03-18|2023-03-18
今年以来|2023-01-01|2023-03-15
2022年6月1日至今|2022-06-01|2023-03-15
2022年6月1日之后|2022-06-01|
3月1日以前||2023-03-01
2020年之前||2019-12-31
截至昨天||2023-03-14
2023-01-17下午12:23:45|2023-01-17 12:23:45|2023-01-17 12:23:45
明晚八点半|2023-03-16 20:30:00|2023-03-16 20:30:00
昨天下午两点到五点|2023-03-14 14:00:00|2023-03-14 17:00:00
2023-03-01 08:00到2023-03-02|2023-03-01 08:00:00|2023-03-02 23:59:59
上午9点到11点15分|09:00:00|11:15:00
"""


@pytest.mark.parametrize(("phrase", "first", "last"), [case.split("|") for case in CASES.strip().split("\n")])
def test_a_phrase_resolves_to_its_first_and_last_day(phrase, first, last):
    [period] = find_periods(fold(f"查{phrase}的订单"), WEDNESDAY)
    assert period.ends() == (first, last)
    assert (period.start, period.end) == (1, 1 + len(phrase))


@pytest.mark.parametrize("text", ["9号线", "房龄5-10年", "单号DD20230105", "2023年2月30日", "13820230105"])
def test_what_only_resembles_a_date_is_none(text):
    assert [period for period in find_periods(fold(text), WEDNESDAY) if period.start == 0] == []


def test_a_month_before_the_31st_ends_on_the_last_day_that_it_has():
    assert find_periods("最近一个月", date(2024, 3, 31))[0].ends() == ("2024-02-29", "2024-03-31")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dates(date(1950, 1, 1), date(2060, 1, 1)), st.sampled_from(["{}年{}月{}日", "{}/{}/{}", "{}.{}.{}"])
)
def test_any_day_is_read_back(day, spelling):
    [period] = find_periods(spelling.format(day.year, day.month, day.day), WEDNESDAY)
    assert period.whole() == day.isoformat()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0129一十两半年月日号周天点到-:最近上个前后内", max_size=14))
def test_periods_never_overlap_whatever_the_text(text):
    edges = [edge for period in find_periods(text, WEDNESDAY) for edge in (period.start, period.end)]
    assert edges == sorted(edges)


def test_next_week_after_the_word_for_with_is_not_taken_for_the_following():
    [period] = find_periods("以下个礼拜日为完成期限", WEDNESDAY)
    assert period.whole() == "2023-03-26"


def test_a_bare_day_takes_its_month_from_the_date_before():
    periods = find_periods("3月22号住进去,25号退房,3号楼", date(2023, 3, 15))
    assert [period.whole() for period in periods] == ["2023-03-22", "2023-03-25"]
