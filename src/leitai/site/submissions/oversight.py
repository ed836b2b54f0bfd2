"""The pages by which organisers, and a problem's author, void, rejudge and clear faults."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from leitai.site.accounts.audit import record
from leitai.site.accounts.roles import UserRequest, authors_only, organisers_only
from leitai.site.pages.errors import back
from leitai.site.pages.paging import numbered_page, whole_number
from leitai.site.problems.access import managed_problem
from leitai.site.problems.views import heading
from leitai.site.refusal import RefusalError
from leitai.site.submissions import rejudging
from leitai.site.submissions.corrections import set_voided
from leitai.site.submissions.judging import release
from leitai.site.submissions.models import Fault, Rejudge, Submission


@require_POST
@organisers_only
def void(request: UserRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(Submission, pk=pk)
    set_voided(
        submission, "restore" not in request.POST, request.user, request.POST.get("reason", "").strip()
    )
    return redirect(submission)


@require_POST
@authors_only
def rejudge_problem(request: UserRequest, slug: str) -> HttpResponse:
    problem = managed_problem(request.user, slug)
    if problem.version is None:
        raise RefusalError(_("This problem has no test data yet."))
    only = None
    if "submission" in request.POST:
        only = get_object_or_404(problem.submissions, pk=whole_number(request.POST, "submission"))
    automatic = "preview" not in request.POST
    return redirect(rejudging.start_rejudge(problem.version, request.user, only=only, automatic=automatic))


@authors_only
def rejudge_page(request: UserRequest, pk: int) -> HttpResponse:
    rejudge = get_object_or_404(Rejudge.objects.select_related("version__problem"), pk=pk)
    problem = managed_problem(request.user, rejudge.version.problem.slug)
    if "abandon" in request.POST:
        rejudging.abandon(rejudge)
        messages.info(request, _("The rejudge is abandoned. The earlier results stand."))
        return redirect("problem-judging", problem.slug)
    if "switch" in request.POST:
        rejudging.switch(rejudge)
        record(
            request.user, gettext_noop("Switched %(problem)s to its rejudged results"), problem=problem.slug
        )
        return redirect(rejudge if Rejudge.objects.filter(pk=pk).exists() else problem)
    counts = rejudge.judgements.aggregate(
        total=Count("pk"),
        done=Count("pk", filter=~Q(verdict="")),
        faults=Count("pk", filter=Q(verdict__in=rejudging.SITE_FAULTS)),
    )
    changed = rejudging.changes(rejudge).select_related("submission__user").defer("log", "parts")
    context = {"rejudge": rejudge, "page": numbered_page(request, changed.order_by("submission")), **counts}
    return render(request, "submissions/rejudge.html", heading(request, problem, "judging") | context)


@require_POST
@authors_only
def clear_fault(request: UserRequest, pk: int) -> HttpResponse:
    fault = get_object_or_404(Fault, pk=pk)
    problem = managed_problem(request.user, fault.problem.slug)
    action = gettext_noop("Cleared the faults of %(user)s on %(problem)s")
    record(request.user, action, user=fault.user, problem=problem.slug)
    release(fault)
    return back(request)
