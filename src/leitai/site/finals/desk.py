"""The organiser's page for the finals."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from leitai.site.accounts.audit import record
from leitai.site.accounts.roles import UserRequest, organisers_only
from leitai.site.contests import frame
from leitai.site.contests.models import Contest
from leitai.site.finals import reviewing, stages
from leitai.site.finals.forms import FinalsForm
from leitai.site.finals.models import Finals
from leitai.site.finals.table import remove_finals, save_finals
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.frame import Tab
from leitai.site.pages.paging import whole_number

STEPS = {"invite": stages.invite, "decide": stages.decide, "reopen": stages.reopen}


@organisers_only
def desk(request: UserRequest, slug: str) -> HttpResponse:
    contest = frame.open_contest(request, slug)
    form = FinalsForm(posted(request), stages.finals_of(contest) or Finals(contest=contest))
    if form.is_valid():
        with refusals_as_errors(form):
            save_finals(*form.filled())
            record(request.user, gettext_noop("Changed the settings of the finals"), contest.scope)
            messages.success(request, _("Saved."))
            return redirect("finals-desk", slug)
    finals = stages.finals_of(contest)
    candidates = finals.candidates.select_related("team").order_by("-active", "id") if finals else []
    deadlines = [(candidate, reviewing.deadline_for(candidate)) for candidate in candidates]
    return frame.desk_page(
        request, contest, "finals", "finals/desk.html", form=form, finals=finals, candidates=deadlines
    )


@require_POST
@organisers_only
def act(request: UserRequest, slug: str) -> HttpResponse:
    finals = get_object_or_404(Finals, contest=frame.open_contest(request, slug))
    if step := STEPS.get(request.POST.get("step", "")):
        step(finals, request.user)
    elif "extend" in request.POST:
        candidate = get_object_or_404(finals.candidates, pk=whole_number(request.POST, "extend"))
        reviewing.give_time(candidate, timedelta(days=1), request.user)
    elif "remove" in request.POST:
        remove_finals(finals)
        record(request.user, gettext_noop("Removed the finals"), finals.contest.scope)
    return redirect("finals-desk", slug)


def _tab(request: HttpRequest, contest: Contest) -> Tab:
    return Tab("finals", _("Finals"), f"{contest.get_absolute_url()}manage/finals/")


# Before "Prizes", whichever app was loaded first.
frame.desk_tabs.insert(0, _tab)
