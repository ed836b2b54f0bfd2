"""The small pieces that fill lists: times, scores, tiers, verdicts and people.

A page has a hundred of these, so they are built here, several times faster than a template would.
"""

import zlib
from datetime import datetime, tzinfo
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, Protocol

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from leitai.judge import Tier
from leitai.site.accounts.models import profile_url

if TYPE_CHECKING:
    from leitai.site.problems.models import Problem

AVATAR_HUES = 6
TIERS = {
    Tier.EXCELLENT: _("Excellent"),
    Tier.EXPECTED: _("Expected"),
    Tier.PASS: _("Pass"),
    Tier.FAIL: _("Below pass"),
}
VERDICTS = {
    "OK": _("Scored"),
    "TLE": _("Out of time"),
    "MLE": _("Out of memory"),
    "RE": _("Runtime error"),
    "OE": _("Invalid output"),
    "FE": _("File error"),
    "DE": _("Data error"),
    "IE": _("Judge error"),
}
STATES = {
    "queued": _("Queued"),
    "running": _("Running"),
    "cancelled": _("Cancelled"),
    "voided": _("Voided"),
    "trial": _("Trial"),
}


class Outcome(Protocol):
    @property
    def status(self) -> str: ...
    @property
    def verdict(self) -> str: ...
    @property
    def voided(self) -> bool: ...
    @property
    def trial(self) -> bool: ...


def time_badge(moment: datetime, zone: tzinfo) -> SafeString:
    local = moment.astimezone(zone)
    stamp = local.isoformat(timespec="seconds")
    offset = (
        "" if stamp[19:] == "+00:00" else f"{stamp[19]}{stamp[20:].removeprefix('0').removesuffix(':00')}"
    )
    return SafeString(
        f'<time datetime="{stamp}">{stamp[:10]} {stamp[11:16]} <small>UTC{offset}</small></time>'
    )


def score_text(score: float | None, problem: "Problem") -> str:
    if score is None:
        return "–"
    return f"{score:.2f}" if problem.percentage else f"{score:.6g}"


@lru_cache(maxsize=64)
def tier_badge(tier: Tier | None, language: str) -> SafeString:
    return SafeString(f'<span class="tier {tier}">{TIERS[tier]}</span>' if tier else "")


@lru_cache(maxsize=256)
def outcome_badge(status: str, verdict: str, voided: bool, trial: bool, language: str) -> SafeString:
    if voided or not verdict:
        state = "voided" if voided else status
        badge = f'<span class="badge {state}">{STATES[state]}</span>'
    else:
        kind = {"OK": "good", "DE": "ours", "IE": "ours"}.get(verdict, "bad")
        badge = f'<span class="badge {kind}"><b>{verdict}</b> <span>{VERDICTS[verdict]}</span></span>'
    return SafeString(badge + (f' <span class="badge">{STATES["trial"]}</span>' if trial else ""))


def avatar_badge(name: str, avatar: str) -> SafeString:
    if avatar:
        return SafeString(f'<img class="avatar" alt="" src="{profile_url(name)}avatar?v={avatar[-8:]}">')
    hue = zlib.crc32(name.encode()) % AVATAR_HUES
    return SafeString(f'<span class="avatar hue-{hue}" aria-hidden="true">{escape(name[:1].upper())}</span>')


@lru_cache(maxsize=16_384)
def person_badge(name: str, avatar: str) -> SafeString:
    picture = avatar_badge(name, avatar)
    return SafeString(
        f'<a class="person" href="{profile_url(name)}">{picture}<span>{escape(name)}</span></a>'
    )
