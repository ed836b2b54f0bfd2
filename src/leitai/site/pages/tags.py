"""The tags and filters that every template has without loading them."""

from datetime import datetime, tzinfo
from typing import Any

from django import template
from django.template import Context
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from leitai.judge import Tier
from leitai.site.pages import badges, fragments, frame
from leitai.site.pages.markup import render_markdown
from leitai.site.problems.models import Problem

register = template.Library()

register.filter("score", badges.score_text)
register.filter("markdown", render_markdown)
register.simple_tag(fragments.each)
register.simple_tag(badges.avatar_badge, name="avatar")
register.simple_tag(badges.person_badge, name="person")


@register.filter
def when(moment: datetime | None, zone: tzinfo | None = None) -> str:
    """A time with its zone, by default the active one."""
    return badges.time_badge(moment, zone or timezone.get_current_timezone()) if moment else ""


@register.filter
def number(value: float | None, places: int | None = None) -> str:
    """With that many decimal places, or else with six significant digits."""
    if value is None:
        return "–"
    return f"{value:.6g}" if places is None else f"{value:,.{places}f}"


@register.filter
def tier_name(tier: Tier) -> SafeString:
    return badges.tier_badge(tier, get_language())


@register.simple_tag(takes_context=True)
def tier(context: Context, problem: Problem, score: float | None) -> SafeString:
    return badges.tier_badge(problem.tier_of(score), context.get("language") or get_language())


@register.simple_tag(takes_context=True)
def outcome(context: Context, one: badges.Outcome) -> SafeString:
    language = context.get("language") or get_language()
    return badges.outcome_badge(str(one.status), one.verdict, one.voided, one.trial, language)


@register.simple_tag(takes_context=True)
def added_tabs(context: Context, place: str, *subjects: Any) -> list[frame.Tab]:
    """The tabs that other apps add to a problem's pages or to the organiser's."""
    makers: list[Any] = frame.problem_tabs if place == "problem" else frame.manage_tabs
    return [tab for make in makers if (tab := make(context["request"], *subjects))]
