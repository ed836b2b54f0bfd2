"""Reading problems: the list, a problem's page, and its files."""

from collections import Counter

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leitai.judge import upload_limits
from leitai.site.achievements.pools import pools_of
from leitai.site.pages.markup import render_markdown
from leitai.site.pages.paging import fetched_page
from leitai.site.problems.access import may_manage, visible_problem, visible_problems
from leitai.site.problems.kit import kit_response
from leitai.site.problems.labels import metric_label, protocol_label
from leitai.site.problems.listing import lines_of, matching
from leitai.site.problems.models import Problem
from leitai.site.storage import download
from leitai.site.submissions.intake import detour_for
from leitai.site.submissions.listing import rows_of

TAGS_SHOWN = 16
RECENT_SUBMISSIONS = 5


def problem_list(request: HttpRequest) -> HttpResponse:
    viewer, visible = request.user, visible_problems(request.user)
    facets = list(visible.values_list("metric", "tag_text"))
    tags = Counter(tag for _, text in facets for tag in text.split(",") if tag)
    found = matching(viewer, visible, request.GET)
    total = len(facets) if found is visible else found.count()
    context = {
        "page": fetched_page(
            request, total, lambda start, count: lines_of(viewer, found.order_by("id")[start : start + count])
        ),
        "metrics": [(name, metric_label(name)) for name in sorted({name for name, _ in facets if name})],
        "tags": sorted(tag for tag, _ in tags.most_common(TAGS_SHOWN)),
        "any_problems": bool(facets),
        "signed_in": viewer.is_authenticated,
        "marks_drafts": viewer.is_authenticated and viewer.is_author,
    }
    return render(request, "problems/list.html", context)


def heading(request: HttpRequest, problem: Problem, tab: str) -> dict[str, object]:
    """What problems/frame.html needs."""
    return {
        "problem": problem,
        "tab": tab,
        "metric": metric_label(problem.metric),
        "manages": may_manage(request.user, problem),
    }


def problem_page(request: HttpRequest, slug: str) -> HttpResponse:
    problem = visible_problem(request.user, slug)
    context = heading(request, problem, "statement") | {
        "statement": render_markdown(problem.statement(), f"{problem.get_absolute_url()}files/", titled=True),
        "downloads": list(problem.attachments.filter(name__startswith="public/").order_by("name")),
        "pools": pools_of(problem),
    }
    if problem.version_id:
        settings = problem.settings
        context |= {
            "settings": settings,
            "sends": protocol_label(settings.protocol),
            "upload_limits": upload_limits(settings),
            "detour": detour_for(request.user, problem),
        }
    if request.user.is_authenticated:
        own = request.user.submissions.filter(problem=problem).order_by("-id")
        context["recent"] = rows_of(request.user, own[:RECENT_SUBMISSIONS], problem.brief)
    return render(request, "problems/problem.html", context)


def problem_file(request: HttpRequest, slug: str, name: str) -> FileResponse:
    attachment = get_object_or_404(visible_problem(request.user, slug).attachments, name=name)
    return download(attachment.stored, name.rpartition("/")[2])


def problem_kit(request: HttpRequest, slug: str) -> FileResponse:
    return kit_response(visible_problem(request.user, slug))
