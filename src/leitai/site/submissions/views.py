"""Submissions' pages: upload, list, read, download, cancel."""

from collections.abc import Callable
from dataclasses import astuple
from http import HTTPStatus
from typing import Any

from django.db.models import Q, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leitai.judge import Verdict, upload_limits
from leitai.site.accounts.roles import UserRequest, signed_in
from leitai.site.accounts.tokens import Bearer
from leitai.site.accounts.users import user_named
from leitai.site.jobs.line import any_worker_alive
from leitai.site.pages.badges import VERDICTS
from leitai.site.pages.charts import grouped_bars
from leitai.site.pages.middleware import FORM_LIMIT_MB
from leitai.site.pages.paging import PAGE_ROWS, whole_number
from leitai.site.problems.access import may_manage, visible_problem, visible_problems
from leitai.site.problems.brief import in_chinese
from leitai.site.problems.models import Problem
from leitai.site.problems.views import heading
from leitai.site.refusal import RefusalError
from leitai.site.storage import download
from leitai.site.submissions import corrections
from leitai.site.submissions.access import readable_submission, sees_everything
from leitai.site.submissions.intake import accept_upload
from leitai.site.submissions.listing import listable, rows_of
from leitai.site.submissions.models import Submission
from leitai.site.submissions.progress import progress_of

# Each gives HTML to put above a result, or nothing.
result_notices: list[Callable[[Submission], str]] = []


def upload_limit_mb(request: HttpRequest, blanks: dict[str, str]) -> float:
    """For `body_limits`, on a route whose last blank is a problem's slug."""
    known = request.user.is_authenticated or Bearer()(request)
    problem = Problem.objects.filter(slug=[*blanks.values()][-1]).exclude(version=None).first()
    return upload_limits(problem.settings).upload_mb if known and problem else FORM_LIMIT_MB


@require_POST
@signed_in
def submit(request: UserRequest, slug: str) -> HttpResponse:
    problem = visible_problem(request.user, slug)
    if (upload := request.FILES.get("file")) is None:
        raise RefusalError(_("Choose a file to upload."))
    return redirect(accept_upload(request.user, problem, upload, trial="trial" in request.POST))


def _problems_named(request: HttpRequest, text: str) -> list[int]:
    visible = visible_problems(request.user).values_list("pk", flat=True)
    titled = Q(title__icontains=text) | Q(title_zh__icontains=text)
    return list(visible.filter(slug__iexact=text)) or list(visible.filter(titled).order_by("id")[:1])


def _chosen(request: HttpRequest, problem: Problem | None) -> QuerySet[Submission]:
    viewer, name = request.user, request.GET.get("user", "").strip()
    if viewer.is_authenticated and ("mine" in request.GET or name == viewer.username):
        submissions = viewer.submissions.all()
    else:
        submissions = listable(viewer, problem)
        if name:
            user = user_named(name)
            submissions = submissions.filter(user=user) if user else submissions.none()
    if problem:
        submissions = submissions.filter(problem=problem)
    elif text := request.GET.get("problem", "").strip():
        submissions = submissions.filter(problem__in=_problems_named(request, text))
    if (verdict := request.GET.get("verdict")) in Verdict.__members__:
        submissions = submissions.filter(verdict=verdict)
    elif verdict == "waiting":
        submissions = submissions.filter(verdict="").exclude(status="cancelled")
    if before := whole_number(request.GET, "before"):
        submissions = submissions.filter(pk__lt=before)
    return submissions.order_by("-id")


def _listing(request: HttpRequest, problem: Problem | None) -> dict[str, object]:
    rows = rows_of(
        request.user, _chosen(request, problem)[: PAGE_ROWS + 1], problem.brief if problem else None
    )
    live = any(row.unfinished for row in rows)
    return {
        "rows": rows[:PAGE_ROWS],
        "older": rows[PAGE_ROWS - 1].pk if len(rows) > PAGE_ROWS else None,
        "mixed": problem is None,
        "live": live,
        "stalled": live and not any_worker_alive(),
        "verdicts": VERDICTS.items(),
    }


def submission_list(request: HttpRequest) -> HttpResponse:
    return render(request, "submissions/list.html", _listing(request, None))


def problem_submissions(request: HttpRequest, slug: str) -> HttpResponse:
    problem = visible_problem(request.user, slug)
    context = heading(request, problem, "submissions") | _listing(request, problem)
    return render(request, "submissions/of_problem.html", context)


@signed_in
def submission_page(request: UserRequest, pk: int) -> HttpResponse:
    submission = readable_submission(request.user, pk)
    progress = progress_of(submission)
    state = "-".join(map(str, (submission.status, *astuple(progress))))
    if "HX-Request" in request.headers and request.GET.get("seen") == state:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # so the page keeps its focus, and stays silent
    judgement, problem = submission.judgement, submission.problem
    context: dict[str, object] = {
        "submission": submission,
        "problem": problem,
        "judgement": judgement,
        "progress": progress,
        "state": state,
        "thresholds": [problem.passing, problem.expected, problem.excellent],
        "manages": may_manage(request.user, problem),
        "sees_everything": sees_everything(request.user, submission),
    }
    if judgement:
        context["metrics"] = judgement.private_metrics if submission.released else judgement.public_metrics
        context["charts"] = [_drawn(chart) for chart in judgement.charts]
        context["notices"] = [notice(submission) for notice in result_notices]
    return render(request, "submissions/submission.html", context)


def _drawn(chart: dict[str, Any]) -> dict[str, str]:
    def said(word: str) -> str:
        return str(chart["zh"].get(word, word)) if in_chinese() else word

    title, series = said(chart["title"]), {said(name): row for name, row in chart["series"].items()}
    svg = grouped_bars(title, [said(label) for label in chart["labels"]], series)
    return {"group": said(chart["group"]), "title": title, "svg": svg}


@signed_in
def submission_file(request: UserRequest, pk: int) -> FileResponse:
    submission = readable_submission(request.user, pk)
    return download(submission.upload, submission.filename)


@require_POST
@signed_in
def cancel(request: UserRequest, pk: int) -> HttpResponse:
    submission = readable_submission(request.user, pk)
    corrections.cancel(submission, request.user)
    return redirect(submission)
