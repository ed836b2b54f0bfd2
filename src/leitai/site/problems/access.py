"""Who may see a problem, and who may change it."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.problems.brief import Brief
from leitai.site.problems.models import Problem

# Each takes the condition that visible problems meet so far, and returns it narrowed or widened. They are
# not asked about organisers, nor about an author's own problems.
visibility_rules: list[Callable[[Viewer, Q], Q]] = []


def visible_problems(viewer: Viewer) -> QuerySet[Problem]:
    return Problem.objects.all() if is_organiser(viewer) else Problem.objects.filter(_visible_to(viewer))


def hidden_problems(viewer: Viewer) -> QuerySet[Problem]:
    """Excluding these few lets the database keep to a list's own order, where `in` would have it sort."""
    return Problem.objects.none() if is_organiser(viewer) else Problem.objects.exclude(_visible_to(viewer))


def _visible_to(viewer: Viewer) -> Q:
    condition = Q(published=True)
    for rule in visibility_rules:
        condition = rule(viewer, condition)
    if viewer.is_authenticated and viewer.is_author:
        condition |= Q(author=viewer)
    return condition


def visible_problem(viewer: Viewer, slug: str) -> Problem:
    """A problem that is hidden looks exactly like one that does not exist."""
    return get_object_or_404(visible_problems(viewer), slug=slug)


def may_manage(viewer: Viewer, problem: Problem | Brief) -> bool:
    """Whoever manages a problem owns its data, so they may also read logs and private scores."""
    if not viewer.is_authenticated:
        return False
    return viewer.is_organiser or (viewer.is_author and problem.author_id == viewer.pk)


def managed_problem(viewer: Viewer, slug: str) -> Problem:
    problem = visible_problem(viewer, slug)
    if not may_manage(viewer, problem):
        raise PermissionDenied
    return problem
