"""The organiser's page for a contest's ladders."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from leitai.judge import upload_limits
from leitai.site.accounts.audit import record
from leitai.site.accounts.roles import UserRequest, is_organiser, organisers_only
from leitai.site.contests import frame
from leitai.site.contests.models import Contest, Track
from leitai.site.ladders import editing
from leitai.site.ladders.forms import LadderForm, uploaded_agent
from leitai.site.ladders.house import house_agent, rules_of
from leitai.site.ladders.models import Contender, Ladder, State
from leitai.site.ladders.table import match_tracks
from leitai.site.ladders.views.frame import status_of
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.middleware import FORM_LIMIT_MB
from leitai.site.pages.paging import whole_number

TROUBLES_SHOWN = 3
ACTIONS = {
    "pause": gettext_noop("Paused the ladder of %(track)s"),
    "resume": gettext_noop("Resumed the ladder of %(track)s"),
    "restart": gettext_noop("Started the ladder of %(track)s again"),
    "remove": gettext_noop("Removed the ladder of %(track)s"),
    "house": gettext_noop("Changed the house agents of %(track)s"),
    "retry": gettext_noop("Tried the games of %(track)s again"),
}


def chosen_track(request: HttpRequest, contest: Contest, having: str) -> tuple[Track, list[Track]]:
    """The one that the address names, or else the first that is `having` something, and all of them."""
    tracks = match_tracks(contest)
    if not tracks:
        raise Http404
    asked = [track for track in tracks if track.pk == whole_number(request.GET, "track")]
    return [*asked, *(track for track in tracks if hasattr(track, having)), *tracks][0], tracks


def agent_limit_mb(request: HttpRequest, blanks: dict[str, str]) -> float:
    contest = Contest.objects.filter(slug=blanks["slug"]).first() if is_organiser(request.user) else None
    tracks = match_tracks(contest) if contest else []
    return max((upload_limits(track.problem.settings).upload_mb for track in tracks), default=FORM_LIMIT_MB)


@organisers_only
def desk(request: UserRequest, slug: str) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    track, tracks = chosen_track(request, contest, "ladder")
    form = LadderForm(
        posted(request), instance=Ladder.objects.filter(track=track).first() or Ladder(track=track)
    )
    if form.is_valid():
        with refusals_as_errors(form):
            editing.save_ladder(form.instance)
            record(
                request.user, gettext_noop("Saved the ladder of %(track)s"), contest.scope, track=track.name
            )
            messages.success(request, _("Saved."))
            return _back(track)
    ladder = Ladder.objects.filter(track=track).first()
    context = {"form": form, "track": track, "tracks": tracks, **(_state_of(ladder) if ladder else {})}
    return frame.desk_page(request, contest, "ladders", "ladders/desk.html", **context)


def _state_of(ladder: Ladder) -> dict[str, Any]:
    contenders = Contender.objects.filter(track=ladder.pk)
    house = dict.fromkeys(rules_of(ladder.track).built_in_agents, False)
    house |= {one.name: not one.retired for one in contenders.filter(entry=None).order_by("pk")}
    return status_of(ladder) | {
        "ladder": ladder,
        "house": house,
        "entries": contenders.playing().exclude(entry=None).count(),
        "played": ladder.games.filter(state=State.DONE).count(),
        "planned": ladder.games.exclude(state=State.DONE).count(),
        "troubles": ladder.games.in_trouble()[:TROUBLES_SHOWN],
    }


@require_POST
@organisers_only
def act(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    ladder = get_object_or_404(Ladder, pk=pk, track__phase__contest=contest)
    track = ladder.track
    match action := request.POST.get("action", ""):
        case "pause" | "resume":
            editing.set_paused(ladder, action == "pause")
        case "restart":
            editing.start_again(ladder)
        case "remove":
            editing.remove_ladder(ladder)
        case "retry":
            ladder.games.in_trouble().update(retry_at=None)
        case "house":
            agents = [house_agent(track, name) for name in request.POST.getlist("agent")]
            uploads = [uploaded_agent(track, upload) for upload in request.FILES.getlist("file")]
            editing.set_house(ladder, agents + uploads)
    if action in ACTIONS:
        record(request.user, ACTIONS[action], contest.scope, track=track.name)
    return _back(track)


def _back(track: Track) -> HttpResponse:
    return redirect(f"{track.phase.contest.get_absolute_url()}manage/ladders/?track={track.pk}")
