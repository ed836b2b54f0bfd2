from datetime import date

import pytest

from leitai.webnav.planner import plan_slots

TODAY = date(2023, 3, 15)


@pytest.mark.parametrize(
    ("slots", "expected"),
    [
        ({"客户姓名": "张三", "查询": ""}, {"name": "张三"}),
        ({"电话": "138"}, {"phone": "138"}),
        ({"支付方式": ["微信", "支付宝"]}, {"pay": ["微信", "支付宝"]}),
        ({"收货地区": "滨江区"}, {"area": ["浙江省/杭州市/滨江区"]}),
        ({"下单时间_1": "2022/1/5", "下单时间_2": "昨天"}, {"from": "2022-01-05", "to": "2023-03-14"}),
        ({"下单时间": "上个月"}, {"from": "2023-02-01", "to": "2023-02-28"}),
        ({"下单时间": ["2021年", "2022年"]}, {"from": "2021-01-01", "to": "2022-12-31"}),
        ({"金额": "1到5万"}, {"low": "1", "high": "5"}),
        ({"网店": "", "需要发票": "否"}, {"web": True, "invoice": False}),
        ({"渠道": "门店"}, {"shop": True}),
    ],
)
def test_slots_fill_the_controls_that_they_name(slots, expected, orders, filled):
    plan = plan_slots(slots, orders, TODAY)
    assert (filled(plan), plan.leftover) == (expected, ())


@pytest.mark.parametrize(
    ("name", "value"),
    [("颜色", "红"), ("订单状态", "已退款"), ("下单时间_1", "某天"), ("订单状态", ["待付款", "已完成"])],
)
def test_a_slot_that_cannot_be_filled_is_left_over(name, value, orders):
    plan = plan_slots({name: value}, orders, TODAY)
    assert not plan.steps
    assert plan.leftover[0].startswith(f"{name}=")
