import pytest

from leitai.webnav.planner.habits.spelling import learn_spelling


@pytest.mark.parametrize(
    ("pairs", "said", "written"),
    [
        ([("重1.7kg", "1.700"), ("重2kg", "2.000")], "0.25", "0.250"),
        ([("明天走", "2023/03/16")], "2024-01-02", "2024/01/02"),
        ([("去南昌", "南昌站"), ("去西宁", "西宁站")], "太原", "太原站"),
        ([("到山西省大同市", "山西省>大同市")], "湖南省长沙市岳麓区", "湖南省>长沙市>岳麓区"),
        ([("到天津市河东区", "天津市/天津市/河东区")], "天津市和平区", "天津市/天津市/和平区"),
        ([("找张三", "张三")], "1.5", "1.5"),
    ],
)
def test_a_spelling_carries_over_to_a_new_value(pairs, said, written):
    assert learn_spelling(pairs).write(said) == written
