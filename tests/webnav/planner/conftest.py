import pytest

from leitai.webnav.controls import Control, Kind, Option, Purpose


def options(*texts):
    return tuple(map(Option, texts))


@pytest.fixture(scope="session")
def orders():
    """A form with one control of each kind."""
    east = Option("浙江省", (Option("杭州市", options("西湖区", "滨江区")), Option("宁波市")))
    return [
        Control("name", Kind.TEXT, "客户姓名"),
        Control("phone", Kind.TEXT, "手机号码"),
        Control("state", Kind.SELECT, "订单状态", options=options("全部", "待付款", "待发货", "已完成")),
        Control("pay", Kind.SELECT, "支付方式", options=options("支付宝", "微信", "银行卡"), multiple=True),
        Control("area", Kind.TREE, "收货地区", options=(east, Option("江苏省", options("南京市")))),
        Control("from", Kind.DATE, "下单时间", key="下单时间_1", range_end="to"),
        Control("to", Kind.DATE, "下单时间", key="下单时间_2", range_start="from"),
        Control("low", Kind.TEXT, "金额", key="金额_1", unit="万元", range_end="high"),
        Control("high", Kind.TEXT, "金额", key="金额_2", unit="万元", range_start="low"),
        Control("shop", Kind.RADIO, "门店", group="渠道", group_id="channel"),
        Control("web", Kind.RADIO, "网店", group="渠道", group_id="channel"),
        Control("invoice", Kind.CHECKBOX, "需要发票", checked=True),
        Control("search", Kind.BUTTON, "查询", purpose=Purpose.SEARCH),
    ]


@pytest.fixture(scope="session")
def filled():
    """A plan's steps, by control."""
    return lambda plan: {
        step.control.id: step.text or sorted("/".join(path) for path in step.options) or step.checked
        for step in plan.steps
    }
