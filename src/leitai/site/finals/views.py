"""The finals as entrants and reviewers see them."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leitai.site.accounts.roles import UserRequest, Viewer, signed_in
from leitai.site.contests import frame
from leitai.site.contests.models import Contest
from leitai.site.finals import reviewing, stages
from leitai.site.finals.forms import MarkForm
from leitai.site.finals.models import Candidate, Finals, Stage
from leitai.site.finals.scores import sheets_of
from leitai.site.pages.forms import refusals_as_errors
from leitai.site.pages.frame import Tab
from leitai.site.pages.middleware import FORM_LIMIT_MB
from leitai.site.refusal import RefusalError
from leitai.site.storage import download


def _finals(request: HttpRequest, slug: str) -> Finals:
    if finals := stages.finals_of(frame.open_contest(request, slug)):
        return finals
    raise Http404


def _reviewed(request: UserRequest, slug: str) -> Finals:
    finals = _finals(request, slug)
    if not reviewing.is_reviewer(request.user, finals):
        raise PermissionDenied
    return finals


def _own_candidate(viewer: Viewer, slug: str) -> Candidate | None:
    if not viewer.is_authenticated:
        return None
    return Candidate.objects.filter(
        finals__contest__slug=slug, active=True, team__members__user=viewer
    ).first()


def _materials(candidate: Candidate) -> list[tuple[str, object, object]]:
    return [(kind, label, candidate.files.get(kind)) for kind, label in reviewing.MATERIALS.items()]


def upload_limit_mb(request: HttpRequest, blanks: dict[str, str]) -> float:
    both = len(reviewing.MATERIALS) * reviewing.MATERIAL_MB
    return both if _own_candidate(request.user, blanks["slug"]) else FORM_LIMIT_MB


def finals_page(request: HttpRequest, slug: str) -> HttpResponse:
    """Until the order is published it goes by the leaderboard, so that it tells nothing of the marks."""
    finals = _finals(request, slug)
    sheets = sheets_of(finals) if finals.phase.released else []
    if finals.stage == Stage.DONE:
        sheets = [sheet for sheet in sheets if sheet.candidate.finalist]
    else:
        sheets.sort(key=lambda sheet: sheet.place)
    context: dict[str, object] = {
        "finals": finals,
        "sheets": sheets,
        "rubrics": [(stage.label, finals.rubric(stage)) for stage in (Stage.REVIEW, Stage.DEFENCE)],
        "reviews": finals.stage != Stage.WAITING and reviewing.is_reviewer(request.user, finals),
    }
    if own := _own_candidate(request.user, slug):
        deadline = reviewing.deadline_for(own)
        in_time = timezone.now() < deadline and finals.stage != Stage.DONE
        context |= {"own": own, "materials": _materials(own), "deadline": deadline, "in_time": in_time}
        context["limit_mb"] = reviewing.MATERIAL_MB
    return frame.contest_page(request, finals.contest, "finals", "finals/finals.html", **context)


@require_POST
@signed_in
def hand_in(request: UserRequest, slug: str) -> HttpResponse:
    finals = _finals(request, slug)
    if (candidate := _own_candidate(request.user, slug)) is None:
        raise PermissionDenied
    uploads = {kind: upload for kind in reviewing.MATERIALS if (upload := request.FILES.get(kind))}
    if not uploads:
        raise RefusalError(_("Choose a file to upload."))
    for kind, upload in uploads.items():
        reviewing.hand_in(candidate, kind, upload)
    messages.success(request, _("Received. You can replace a file until the deadline."))
    return redirect(finals)


@signed_in
def material(request: UserRequest, slug: str, pk: int, kind: str) -> FileResponse:
    finals = _finals(request, slug)
    candidate = get_object_or_404(finals.candidates, pk=pk)
    own = candidate.team.members.filter(user=request.user).exists()
    if kind not in candidate.files or not (own or reviewing.is_reviewer(request.user, finals)):
        raise Http404
    return download(candidate.files[kind]["stored"], candidate.files[kind]["name"])


@signed_in
def review_table(request: UserRequest, slug: str) -> HttpResponse:
    finals = _reviewed(request, slug)
    if request.method == "POST":
        picked = [
            one.pk for one in finals.candidates.all() if str(one.pk) in request.POST.getlist("finalist")
        ]
        stages.pick_finalists(finals, picked, request.user)
        messages.success(request, _("The finalists are announced."))
        return redirect("finals-review", slug)
    sheets = sheets_of(finals)
    suggested = stages.suggested_finalists(finals) if finals.stage == Stage.REVIEW else []
    own_marks = finals.candidates.filter(marks__reviewer=request.user, marks__stage=finals.stage)
    context = {
        "finals": finals,
        "sheets": sheets,
        "ticked": {sheet.candidate.pk for sheet in sheets if sheet.candidate.finalist or sheet in suggested},
        "marked": set(own_marks.values_list("pk", flat=True)),
    }
    return frame.contest_page(request, finals.contest, "finals", "finals/review.html", **context)


@signed_in
def review_candidate(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    finals = _reviewed(request, slug)
    candidate = get_object_or_404(finals.candidates, pk=pk)
    forms = []
    for stage in reversed(reviewing.markable_stages(candidate)):
        data = request.POST if request.POST.get("stage") == stage else None
        earlier = candidate.marks.filter(reviewer=request.user, stage=stage).first()
        form = MarkForm(data, stage.value, finals.rubric(stage), earlier)
        if form.is_valid():
            with refusals_as_errors(form):
                reviewing.mark(candidate, request.user, stage, form.points(), form.cleaned_data["comment"])
                messages.success(request, _("Your mark for %(team)s is saved.") % {"team": candidate})
                return redirect("finals-review", slug)
        forms.append((stage.label, form))
    if request.method == "POST" and not any(form.is_bound for _label, form in forms):
        messages.error(request, _("That cannot be done at this stage of the finals."))
    context = {
        "finals": finals,
        "candidate": candidate,
        "materials": _materials(candidate),
        "forms": forms,
        "marks": [
            (one, sum(one.points)) for one in candidate.marks.select_related("reviewer").order_by("id")
        ],
    }
    return frame.contest_page(request, finals.contest, "finals", "finals/candidate.html", **context)


def _tab(request: HttpRequest, contest: Contest) -> Tab | None:
    exists = Finals.objects.filter(contest=contest).exists()
    return Tab("finals", _("Finals"), f"{contest.get_absolute_url()}finals/") if exists else None


# Before "Winners", whichever app was loaded first.
frame.contest_tabs.insert(0, _tab)
