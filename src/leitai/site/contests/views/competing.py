"""Where a team gets its problems and downloads, uploads, and follows its submissions."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leitai.judge import UploadLimits, upload_limits
from leitai.site.accounts.roles import UserRequest, is_organiser, signed_in
from leitai.site.contests import entries
from leitai.site.contests.access import entrant_of, sees_problems
from leitai.site.contests.eligibility import standing_view
from leitai.site.contests.frame import contest_page, open_contest
from leitai.site.contests.models import Contest, Counts, Download, Entrant, Entry, Phase, Team, Track
from leitai.site.contests.quota import Quota, quota_of
from leitai.site.contests.schedule import deadline_of, is_open_for
from leitai.site.jobs.line import any_worker_alive
from leitai.site.pages.middleware import FORM_LIMIT_MB
from leitai.site.pages.paging import numbered_page
from leitai.site.refusal import RefusalError
from leitai.site.storage import download
from leitai.site.submissions import views as practice


@dataclass(frozen=True)
class Desk:
    """One problem, as one reader finds it now."""

    track: Track
    limits: UploadLimits
    quota: Quota | None
    refusal: str  # why they cannot upload

    @property
    def upload_url(self) -> str:
        phase = self.track.phase
        return reverse(
            "contest-submit", args=[phase.contest.slug, self.track.problem.slug], query={"phase": phase.name}
        )


@dataclass(frozen=True)
class Round:
    phase: Phase
    deadline: datetime | None
    is_open: bool
    desks: list[Desk]


def _desk(track: Track, entrant: Entrant | None, is_open: bool) -> Desk:
    phase, now, refusal = track.phase, timezone.now(), ""
    if entrant and is_open:
        try:
            entries.admission(phase.contest, entrant.user, track.problem.slug, now, phase.name)
        except RefusalError as error:
            refusal = str(error)
    quota = quota_of(entrant.team, track, now) if entrant and is_open else None
    return Desk(track, upload_limits(track.problem.settings), quota, refusal)


def _round(request: HttpRequest, phase: Phase, entrant: Entrant | None) -> Round:
    team = entrant.team if entrant else None
    is_open = is_open_for(phase, team, timezone.now())
    tracks = phase.tracks.select_related("problem") if sees_problems(request.user, phase) else []
    return Round(phase, deadline_of(phase, team), is_open, [_desk(one, entrant, is_open) for one in tracks])


def listed_entries(contest: Contest) -> QuerySet[Entry]:
    tracks = list(Track.objects.filter(phase__contest=contest).values_list("pk", flat=True))
    related = ("submission__user", "track__phase", "track__problem", "team")
    # Adding 0 keeps SQLite off the track's index, after which it would have to sort every entry.
    own = Entry.objects.alias(place=F("track") + 0).filter(place__in=tracks)
    return own.select_related(*related).order_by("-pk")


def counting_submissions(team: Team) -> set[int]:
    rows = team.rows.select_related("phase")
    return {pk for row in rows if row.view == standing_view(row.phase) for pk in row.submissions}


def problems(request: HttpRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    entrant = entrant_of(request.user, contest)
    rounds = [_round(request, phase, entrant) for phase in contest.phases.all()]
    context: dict[str, object] = {"rounds": sorted(rounds, key=lambda one: not one.is_open)}
    if entrant:
        page = numbered_page(request, listed_entries(contest).filter(team=entrant.team))
        live = any(entry.submission.unfinished for entry in page.rows)
        choosable = [one.phase.pk for one in rounds if one.is_open and contest.counts == Counts.CHOSEN]
        context |= {"page": page, "live": live, "stalled": live and not any_worker_alive()}
        context |= {"counting": counting_submissions(entrant.team), "choosable": choosable}
    return contest_page(request, contest, "submit", "contests/problems.html", **context)


def upload_limit_mb(request: HttpRequest, blanks: dict[str, str]) -> float:
    named = Q(name=blanks["problem"]) | Q(problem__slug=blanks["problem"])
    tracks = Track.objects.filter(
        named, phase__contest__slug=blanks["slug"], phase__start__lte=timezone.now()
    )
    slug = tracks.values_list("problem__slug", flat=True).first()
    return practice.upload_limit_mb(request, {"slug": slug}) if slug else FORM_LIMIT_MB


@require_POST
@signed_in
def submit(request: UserRequest, slug: str, problem: str) -> HttpResponse:
    contest = open_contest(request, slug)
    if (upload := request.FILES.get("file")) is None:
        raise RefusalError(_("Choose a file to upload."))
    entries.submit(contest, request.user, problem, upload, request.GET.get("phase", ""))
    return redirect(f"{contest.get_absolute_url()}submit/#entries")


@require_POST
@signed_in
def choose(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest = open_contest(request, slug)
    entries.choose(get_object_or_404(Entry, pk=pk, team__contest=contest, team__members__user=request.user))
    return redirect(f"{contest.get_absolute_url()}submit/#entries")


@signed_in
def phase_download(request: UserRequest, slug: str, pk: int) -> FileResponse:
    contest = open_contest(request, slug)
    file = get_object_or_404(Download, pk=pk, phase__contest=contest)
    if not sees_problems(request.user, file.phase):
        raise Http404
    if not (is_organiser(request.user) or (contest.has_ended and contest.practice)):
        entries.check_entrant(entrant_of(request.user, contest))
    return download(file.stored, file.name)
