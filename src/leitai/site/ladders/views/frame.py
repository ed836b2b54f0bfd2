"""What surrounds a ladder's pages, and what ladders add to a contest's."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from leitai.site.contests import frame
from leitai.site.contests.models import Contest
from leitai.site.ladders.access import sees_closed_period, visible_ladder, visible_ladders
from leitai.site.ladders.models import Contender, Ladder, Period, Purpose
from leitai.site.ladders.periods import closed_period, is_final, is_settled, period_of
from leitai.site.ladders.standings import standings
from leitai.site.pages.frame import Tab
from leitai.site.problems.models import Problem
from leitai.site.submissions.models import Submission
from leitai.site.submissions.views import result_notices

PLACES_ON_CARD = 5

_has_games: WeakKeyDictionary[HttpRequest, bool] = WeakKeyDictionary()


@dataclass(frozen=True)
class Reading:
    """A ladder, and which period's games a reader is looking at."""

    ladder: Ladder
    purpose: Purpose

    @property
    def final(self) -> bool:
        return self.purpose == Purpose.FINAL


def reading_of(request: HttpRequest, slug: str, pk: int) -> Reading:
    """Even an organiser gets what everyone gets, unless they ask for the other."""
    ladder = visible_ladder(request.user, frame.open_contest(request, slug), pk)
    asked = request.GET.get("period")
    if asked == Purpose.FINAL and not sees_closed_period(request.user, ladder.track):
        raise PermissionDenied
    final = asked == Purpose.FINAL or (asked != Purpose.LIVE and ladder.track.phase.released)
    return Reading(ladder, Purpose.FINAL if final else Purpose.LIVE)


def status_of(ladder: Ladder) -> dict[str, Any]:
    period = period_of(ladder)
    return {
        "period": period,
        "closed_period": closed_period(ladder),
        "is_final": is_final(ladder),
        "is_settled": period == Period.OPEN and is_settled(ladder),
    }


def ladder_page(
    request: HttpRequest, reading: Reading, part: str, template: str, **context: Any
) -> HttpResponse:
    """Render a template that extends ladders/frame.html."""
    ladder = reading.ladder
    status = status_of(ladder)
    around = status | {
        "ladder": ladder,
        "ladders": visible_ladders(request.user, ladder.contest),
        "url": ladder.get_absolute_url(),
        "part": part,
        "final": reading.final,
        "in_period": f"period={reading.purpose}",
        "has_periods": status["period"] in (Period.CLOSED, Period.OVER)
        and sees_closed_period(request.user, ladder.track),
    }
    return frame.contest_page(request, ladder.contest, "ladder", template, **around, **context)


def has_games(request: HttpRequest, contest: Contest) -> bool:
    """Asked once for all the tabs of a page, so that other contests pay one query for them."""
    if request not in _has_games:
        rules = Problem.objects.filter(tracks__phase__contest=contest.pk).values_list("rules", flat=True)
        _has_games[request] = any(one.get("protocol") == "match" for one in rules)
    return _has_games[request]


def _tab(request: HttpRequest, contest: Contest) -> Tab | None:
    ladders = visible_ladders(request.user, contest) if has_games(request, contest) else []
    current = next((one for one in ladders if one.track.phase.is_open), ladders[-1] if ladders else None)
    return Tab("ladder", _("Ladder"), current.get_absolute_url()) if current else None


def _desk_tab(request: HttpRequest, contest: Contest) -> Tab | None:
    return (
        Tab("ladders", _("Ladders"), f"{contest.get_absolute_url()}manage/ladders/")
        if has_games(request, contest)
        else None
    )


def _card(request: HttpRequest, contest: Contest) -> str:
    cards = []
    for ladder in visible_ladders(request.user, contest) if has_games(request, contest) else []:
        places = standings(ladder.track, final=ladder.track.phase.released, most=PLACES_ON_CARD * ladder.keep)
        top = [place for place in places if place.leads_its_team][:PLACES_ON_CARD]
        cards.append({"ladder": ladder, "places": top})
    return render_to_string("ladders/card.html", {"cards": cards}) if cards else ""


def _joined(submission: Submission) -> str:
    own = Contender.objects.valid().filter(entry=submission.pk, track__ladder__isnull=False)
    contender = own.first() if submission.scope else None
    return render_to_string("ladders/joined.html", {"contender": contender}) if contender else ""


result_notices.append(_joined)
frame.contest_tabs.insert(0, _tab)
frame.desk_tabs.insert(0, _desk_tab)
frame.overview_cards.insert(0, _card)
