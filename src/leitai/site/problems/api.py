"""Problems in the API."""

from typing import Any

from django.http import FileResponse, HttpRequest
from ninja import Router, Schema

from leitai.site.accounts.tokens import OPEN_TO_ALL
from leitai.site.problems.access import visible_problem, visible_problems
from leitai.site.problems.kit import kit_response
from leitai.site.problems.listing import lines_of

router = Router(tags=["problems"], auth=OPEN_TO_ALL)


class ProblemLine(Schema):
    slug: str
    title: str
    metric: str
    tags: list[str]
    entrants: int
    best: float | None
    tier: str | None


class ProblemList(Schema):
    problems: list[ProblemLine]


class ProblemDetail(Schema):
    slug: str
    title: str
    statement: str
    settings: dict[str, Any] | None


@router.get("/problems", url_name="problems", response=ProblemList)
def list_problems(request: HttpRequest) -> ProblemList:
    """The problems that you can see, each with your best score."""
    lines = lines_of(request.user, visible_problems(request.user).order_by("id"))
    return ProblemList(
        problems=[
            ProblemLine(
                slug=line.problem.slug,
                title=str(line.problem),
                metric=line.problem.metric,
                tags=line.problem.tags,
                entrants=line.entrants,
                best=line.best,
                tier=line.problem.tier_of(line.best),
            )
            for line in lines
        ]
    )


@router.get("/problems/{slug}", url_name="problem", response=ProblemDetail)
def read_problem(request: HttpRequest, slug: str) -> ProblemDetail:
    """The statement in Markdown, and what problem.toml holds."""
    problem = visible_problem(request.user, slug)
    settings = problem.settings.model_dump(mode="json") if problem.version_id else None
    return ProblemDetail(slug=slug, title=str(problem), statement=problem.statement(), settings=settings)


@router.get("/problems/{slug}/download", url_name="problem-kit", response=None)
def download_problem(request: HttpRequest, slug: str) -> FileResponse:
    """A ZIP of the folder that `leitai judge` takes: limits, pinned runtime, public samples and files."""
    return kit_response(visible_problem(request.user, slug))
