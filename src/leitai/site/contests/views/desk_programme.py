"""The organiser's pages for a contest as a whole: making it, its settings, its phases and its log."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from leitai.judge.authoring.maltium import DATA_LIMITS
from leitai.site.accounts.audit import record
from leitai.site.accounts.models import AuditEntry
from leitai.site.accounts.roles import UserRequest, is_organiser, organisers_only
from leitai.site.contests import discussion, editing, release
from leitai.site.contests.files import kept_upload
from leitai.site.contests.forms import AnnouncementForm, NewContestForm, PhaseForm, SettingsForm
from leitai.site.contests.frame import desk_page, open_contest
from leitai.site.contests.models import Contest, Entry, Phase
from leitai.site.contests.schedule import is_over
from leitai.site.contests.views.desk_people import waiting_requests
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.middleware import FORM_LIMIT_MB
from leitai.site.pages.paging import numbered_page, whole_number
from leitai.site.refusal import RefusalError


def data_limit_mb(request: HttpRequest, blanks: dict[str, str]) -> float:
    return DATA_LIMITS.upload_mb if is_organiser(request.user) else FORM_LIMIT_MB


@organisers_only
def create(request: UserRequest) -> HttpResponse:
    form = NewContestForm(posted(request), instance=Contest(timezone=timezone.get_current_timezone_name()))
    if form.is_valid():
        with refusals_as_errors(form):
            contest = form.instance
            editing.save_contest(contest)
            record(
                request.user,
                gettext_noop("Created the contest %(contest)s"),
                contest.scope,
                contest=contest.slug,
            )
            messages.success(request, _("The draft is saved. Now give it a phase."))
            return redirect("contest-new-phase", contest.slug)
    return render(request, "contests/desk/create.html", {"form": form})


@organisers_only
def status(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    form = AnnouncementForm(posted(request))
    if form.is_valid():
        discussion.announce(contest, form.cleaned_data["title"], form.cleaned_data["text"], request.user)
        messages.success(request, _("The announcement is out."))
        return redirect("contest-desk", slug)
    context = {
        "form": form,
        "phases": [(phase, is_over(phase), release.endangered_by(phase)) for phase in contest.phases.all()],
        "exposures": [] if contest.has_ended else editing.exposures_of(contest),
        "team_count": contest.teams.count(),
        "entry_count": Entry.objects.filter(track__phase__contest=contest).count(),
        "request_count": sum(waiting.count() for waiting in waiting_requests(contest).values()),
        "question_count": discussion.clarifications_for(request.user, contest)
        .filter(discussion.UNANSWERED)
        .count(),
    }
    return desk_page(request, contest, "status", "contests/desk/status.html", **context)


@require_POST
@organisers_only
def act(request: UserRequest, slug: str) -> HttpResponse:
    contest, data = open_contest(request, slug), request.POST
    if "published" in data:
        editing.set_published(contest, data["published"] == "yes", request.user)
    elif "delete" in data:
        if data["delete"].strip() != slug:
            raise RefusalError(_("To delete the contest, type its short name: %(slug)s") % {"slug": slug})
        editing.remove_contest(contest, request.user)
        return redirect("contests")
    return redirect("contest-desk", slug)


@organisers_only
def settings_page(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    form = SettingsForm(posted(request), instance=Contest.objects.get(pk=contest.pk))
    if form.is_valid():
        with refusals_as_errors(form):
            editing.save_contest(form.instance)
            changed = ", ".join(form.changed_data)
            record(
                request.user, gettext_noop("Changed the settings: %(fields)s"), contest.scope, fields=changed
            )
            messages.success(request, _("Saved."))
            return redirect("contest-desk", slug)
    return desk_page(request, contest, "settings", "contests/desk/settings.html", form=form)


@organisers_only
def phase_page(request: UserRequest, slug: str, pk: int | None = None) -> HttpResponse:
    contest = open_contest(request, slug)
    last = contest.phases.last()
    start = (last and last.end) or timezone.now().replace(second=0, microsecond=0)
    phase = Phase(contest=contest, start=start) if pk is None else get_object_or_404(contest.phases, pk=pk)
    form = PhaseForm(posted(request), phase)
    if form.is_valid():
        with refusals_as_errors(form):
            editing.save_phase(phase, form.tracks())
            action = gettext_noop("Changed the phase %(phase)s: %(fields)s")
            action = action if pk else gettext_noop("Added the phase %(phase)s")
            record(request.user, action, contest.scope, phase=phase.name, fields=", ".join(form.changed_data))
            messages.success(request, _("Saved."))
            return redirect("contest-desk", slug)
    return desk_page(request, contest, "status", "contests/desk/phase.html", form=form, phase=pk and phase)


@require_POST
@organisers_only
def phase_act(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest, data = open_contest(request, slug), request.POST
    phase = get_object_or_404(contest.phases, pk=pk)
    if "release" in data:
        release.release(phase, request.user, regardless=data["release"] == "regardless")
    elif "take_back" in data:
        release.take_back(phase, request.user)
    elif "end" in data:
        editing.end_now(phase, request.user)
    elif "remove" in data:
        editing.remove_phase(phase)
        record(request.user, gettext_noop("Removed the phase %(phase)s"), contest.scope, phase=phase.name)
    else:
        _change_downloads(request, phase)
        return redirect("contest-phase", slug, pk)
    return redirect("contest-desk", slug)


def _change_downloads(request: UserRequest, phase: Phase) -> None:
    scope = phase.contest.scope
    for file in phase.downloads.filter(pk=whole_number(request.POST, "remove_download")):
        editing.remove_download(file)
        record(request.user, gettext_noop("Removed the download %(file)s"), scope, file=file)
    for upload in request.FILES.getlist("download"):
        with kept_upload("downloads", upload, DATA_LIMITS.upload_mb) as kept:
            editing.add_download(phase, kept)
        record(request.user, gettext_noop("Added the download %(file)s"), scope, file=kept.name)


@organisers_only
def log(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    page = numbered_page(
        request, AuditEntry.objects.filter(scope=contest.scope).select_related("actor").order_by("-id")
    )
    return desk_page(request, contest, "log", "contests/desk/log.html", page=page)
