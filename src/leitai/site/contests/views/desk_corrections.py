"""The organiser's pages for correcting data, and for seeing what a rejudge would change."""

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from leitai.site.accounts.roles import UserRequest, organisers_only
from leitai.site.contests import corrections
from leitai.site.contests.board.preview import moves
from leitai.site.contests.eligibility import standing_view
from leitai.site.contests.frame import desk_page, open_contest
from leitai.site.contests.models import Contest
from leitai.site.pages.paging import whole_number
from leitai.site.problems.models import Problem
from leitai.site.storage import receive, scratch
from leitai.site.submissions import rejudging
from leitai.site.submissions.models import Rejudge

MOVES_SHOWN = 100


def _problems(contest: Contest) -> QuerySet[Problem]:
    return Problem.objects.filter(tracks__phase__contest=contest).distinct().order_by("id")


def _rejudges(contest: Contest) -> QuerySet[Rejudge]:
    return Rejudge.objects.filter(version__problem__in=_problems(contest).values("pk"), whole_problem=True)


@organisers_only
def corrections_page(request: UserRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    if request.method == "POST":
        problem = get_object_or_404(_problems(contest), pk=whole_number(request.POST, "problem"))
        with scratch() as folder:
            upload = request.FILES.get("data")
            archive = receive(upload, folder / "data.zip") if upload else None
            rejudge = corrections.correct(contest, problem, archive, request.user)
        return redirect("contest-rejudge", slug, rejudge.pk)
    pending = {one.version.problem_id: one for one in _rejudges(contest).filter(finished=False)}
    problems = [
        (problem, pending.get(problem.pk)) for problem in _problems(contest).select_related("version")
    ]
    return desk_page(request, contest, "corrections", "contests/desk/corrections.html", problems=problems)


@organisers_only
def rejudge_page(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    contest = open_contest(request, slug)
    rejudge = get_object_or_404(_rejudges(contest), pk=pk)
    if "abandon" in request.POST:
        corrections.abandon(contest, rejudge, request.user)
        return redirect("contest-corrections", slug)
    if "switch" in request.POST:
        if corrections.switch(contest, rejudge, request.user):
            messages.success(request, _("The new results count. Tell the entrants with an announcement."))
            return redirect("contest-desk", slug)
        messages.info(request, _("Newer uploads are being judged again. The switch follows by itself."))
        return redirect("contest-rejudge", slug, pk)
    counts = rejudge.judgements.aggregate(
        total=Count("pk"),
        done=Count("pk", filter=~Q(verdict="")),
        faults=Count("pk", filter=Q(verdict__in=rejudging.SITE_FAULTS)),
    )
    problem, boards = rejudge.version.problem, []
    if counts["done"] == counts["total"] and not rejudge.finished:
        for phase in contest.phases.filter(tracks__problem=problem):
            moved = moves(phase, standing_view(phase), rejudge)
            boards.append((phase, moved[:MOVES_SHOWN], len(moved)))
    others = Contest.objects.filter(phases__tracks__problem=problem).exclude(pk=contest.pk).distinct()
    context = {"rejudge": rejudge, "problem": problem, "boards": boards, "others": list(others), **counts}
    return desk_page(request, contest, "corrections", "contests/desk/rejudge.html", **context)
