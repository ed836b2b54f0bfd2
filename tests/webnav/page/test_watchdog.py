"""A page whose own script never ends."""

from leitai.webnav.controls import Plan
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.navigator import carry_out
from leitai.webnav.outcome import Outcome, Status
from leitai.webnav.page import watchdog


def test_a_page_that_hangs_stops_the_run_and_the_press_is_remembered(tab, monkeypatch):
    monkeypatch.setattr(watchdog, "STUCK_SECONDS", 2)
    tab.set_content("<label>名称 <input></label> <button onclick='for (;;);'>查询</button>")
    outcome = carry_out(tab, lambda _: Plan(), Outcome("全部", COMPETITION_DAY, Status.STOPPED), True, None)
    assert (outcome.status, outcome.pressed) == (Status.STOPPED, "查询")
    assert "has not answered for 2 seconds" in outcome.problems[0]
