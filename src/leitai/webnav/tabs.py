"""Which tab an instruction is meant for, going by how much of it each tab's form takes."""

from collections.abc import Mapping
from dataclasses import dataclass

from leitai.webnav.controls import Control, Plan, Step


@dataclass(frozen=True)
class Verdict:
    tab: Control
    ruled_out: frozenset[str] = frozenset()
    """The ids of the tabs whose forms take less."""
    doubts: tuple[str, ...] = ()


def best_tab(plans: Mapping[Control, Plan]) -> Verdict:
    """`plans` has the plan for the form of each tab of one group. The first is the tab that was on show."""
    current, *_ = plans
    named = {tab: _named(plans, tab) for tab in plans}
    mentioned = {step.control.id for step in named.values() if step}
    # A form that takes no more may only have passed some words by.
    eligible = [
        tab
        for tab, plan in plans.items()
        if tab is current or tab.id in mentioned or _fields_set(plan) > _fields_set(plans[current])
    ]
    least = min(_shortfall(plans[tab]) for tab in eligible)
    fitting = [tab for tab in eligible if _shortfall(plans[tab]) == least]
    asked = [tab for tab in fitting if tab.id in mentioned]
    tab, *rivals = [current] if current in fitting else asked or fitting
    ruled_out = frozenset(one.id for one, plan in plans.items() if _shortfall(plan) > least)
    step = named[tab]
    # Where each of two forms sends the instruction to the other, neither is to be believed.
    sent_back = any(own and own.control.id == tab.id for one, own in named.items() if one is not tab)
    if step and step.control.id in ruled_out and not sent_back and _is_plain(step, plans[tab]):
        return Verdict(current)
    captions = " or ".join(one.caption for one in (tab, *rivals))
    doubts = (f"The instruction may be meant for the tab {captions}. Name the tab.",)
    return Verdict(tab, ruled_out, doubts if rivals else ())


def _fields_set(plan: Plan) -> int:
    return sum(step.control.purpose is None for step in plan.steps)


def _shortfall(plan: Plan) -> tuple[int, int]:
    return sum(map(len, plan.leftover)), -_fields_set(plan)


def _named(plans: Mapping[Control, Plan], shown: Control) -> Step | None:
    return next((step for step in plans[shown].steps if step.control.group_id == shown.group_id), None)


def _is_plain(step: Step, plan: Plan) -> bool:
    """Whether an instruction surely asks for a tab, even though another tab's form suits it better."""
    return step.control.caption in step.source or not (plan.leftover or plan.doubts)
