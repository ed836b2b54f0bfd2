"""Reading problems: the list, a problem's page, and its files."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leitai.judge import upload_limits
from leitai.site.achievements.models import Best, Tally
from leitai.site.achievements.pools import pools_of
from leitai.site.pages.markup import render_markdown
from leitai.site.pages.paging import numbered_page
from leitai.site.problems.access import may_manage, visible_problem, visible_problems
from leitai.site.problems.kit import kit_response
from leitai.site.problems.labels import metric_label, protocol_label
from leitai.site.problems.models import Problem
from leitai.site.storage import download
from leitai.site.submissions.intake import detour_for
from leitai.site.submissions.listing import rows_of

TAGS_SHOWN = 16
RECENT_SUBMISSIONS = 5


@dataclass(frozen=True)
class Line:
    problem: Problem
    metric: str
    entrants: int
    passed: int
    best: float | None  # the reader's own

    @property
    def counts(self) -> str:
        return f"{self.passed if self.problem.percentage else '–'} / {self.entrants}"


def lines_of(request: HttpRequest, problems: list[Problem]) -> list[Line]:
    ids = [problem.pk for problem in problems]
    counts = Tally.objects.filter(problem__in=ids).values_list("problem", "entrants", "winners")
    tallies = {pk: (entrants, winners[0]) for pk, entrants, winners in counts}
    bests = {}
    if request.user.is_authenticated:
        bests = dict(Best.objects.filter(user=request.user, problem__in=ids).values_list("problem", "score"))
    return [
        Line(problem, metric_label(problem.metric), *tallies.get(problem.pk, (0, 0)), bests.get(problem.pk))
        for problem in problems
    ]


def matching(request: HttpRequest, problems: QuerySet[Problem]) -> QuerySet[Problem]:
    for word in request.GET.get("q", "").split()[:TAGS_SHOWN]:
        places = ("title", "title_zh", "slug", "tag_text")
        problems = problems.filter(Q(*((f"{place}__icontains", word) for place in places), _connector=Q.OR))
    if tag := request.GET.get("tag"):
        problems = problems.filter(tag_text__contains=f",{tag},")
    if metric := request.GET.get("metric"):
        problems = problems.filter(metric=metric)
    if request.user.is_authenticated:
        scored = Best.objects.filter(user=request.user).values("problem")
        passed = scored.filter(level__gt=0)
        tried = request.user.submissions.filter(trial=False).values("problem")
        statuses = {
            "passed": Q(pk__in=passed),
            "tried": Q(pk__in=tried) & ~Q(pk__in=passed),
            "new": ~Q(pk__in=tried),
            "mine": Q(author=request.user),
        }
        problems = problems.filter(statuses.get(request.GET.get("status", ""), Q()))
    return problems


def problem_list(request: HttpRequest) -> HttpResponse:
    visible = visible_problems(request.user)
    facets = list(visible.values_list("metric", "tag_text"))
    tags = Counter(tag for _, text in facets for tag in text.split(",") if tag)
    page = numbered_page(request, matching(request, visible).defer("rules", "created_at").order_by("id"))
    context = {
        "page": page,
        "lines": lines_of(request, page.rows),
        "metrics": sorted({(metric, metric_label(metric)) for metric, _ in facets if metric}),
        "tags": sorted(tag for tag, _ in tags.most_common(TAGS_SHOWN)),
        "any_problems": bool(facets),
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
        context["recent"] = rows_of(request.user, own[:RECENT_SUBMISSIONS], {problem.pk: problem})
    return render(request, "problems/problem.html", context)


def problem_file(request: HttpRequest, slug: str, name: str) -> FileResponse:
    attachment = get_object_or_404(visible_problem(request.user, slug).attachments, name=name)
    return download(attachment.stored, name.rpartition("/")[2])


def problem_kit(request: HttpRequest, slug: str) -> FileResponse:
    return kit_response(visible_problem(request.user, slug))
