from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.webnav.page.moments import Moment, format_in, iso_of, split_range

DAYS = st.dates(date(1950, 1, 1), date(2099, 12, 30))
FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%Y%m%d", "%m/%d/%Y", "%d/%m/%Y"]


@given(DAYS, st.sampled_from(FORMATS))
def test_a_date_is_written_as_strftime_does_and_told_from_the_next_day(day, form):
    moment = Moment.parse(day.isoformat())
    assert moment.written(form) == day.strftime(form)
    assert moment.is_shown_by(day.strftime(form), form)
    assert not moment.is_shown_by((day + timedelta(1)).strftime(form), form)


@given(DAYS, DAYS, st.sampled_from(FORMATS[:5]), st.sampled_from([" - ", "~", " 至 "]))
def test_a_range_in_one_box_splits_into_its_ends(start, end, form, separator):
    ends = split_range(start.strftime(form) + separator + end.strftime(form))
    assert list(map(iso_of, ends)) == [start.isoformat(), end.isoformat()]


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("yyyy-MM-dd HH:mm:ss", "%Y-%m-%d %H:%M:%S"),
        ("yyyy-mm-dd hh:ii", "%Y-%m-%d %H:%M"),
        ("YYYY年MM月", "%Y年%m月"),
        ("如 2023/3/15", "%Y/%m/%d"),
        ("请选择日期", ""),
    ],
)
def test_a_format_is_read_from_a_pattern_or_an_example(text, form):
    assert format_in(text) == form


def test_a_range_without_a_time_ends_with_its_last_day():
    assert Moment.parse("2023-03-15", closes_range=True).written("%d %H:%M:%S") == "15 23:59:59"
