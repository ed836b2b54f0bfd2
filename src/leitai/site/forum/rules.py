"""Who may read a thread, who may write in it, and who moderates."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.forum.models import Thread
from leitai.site.problems.access import hidden_problems, may_manage


@dataclass(frozen=True)
class Scope:
    """A place with threads of its own, such as a contest."""

    title: str
    url: str
    closed_because: str = ""  # when only organisers may post there now


# By the word before the colon in a thread's scope. Each returns None for a scope that the viewer cannot see.
scopes: dict[str, Callable[[Viewer, str], Scope | None]] = {}
# Each narrows the condition that visible threads meet. They are not asked about organisers.
visibility_rules: list[Callable[[Viewer, Q], Q]] = []
# Each may give a reason why the viewer cannot post in a thread, which may be new and unsaved.
posting_rules: list[Callable[[Viewer, Thread], str | None]] = []


def scope_named(viewer: Viewer, name: str) -> Scope:
    find = scopes.get(name.partition(":")[0])
    if find is None or (scope := find(viewer, name)) is None:
        raise Http404
    return scope


def visible_threads(viewer: Viewer) -> QuerySet[Thread]:
    if is_organiser(viewer):
        return Thread.objects.all()
    shown = Q(hidden=False)
    if viewer.is_authenticated and viewer.is_author:
        shown |= Q(problem__author=viewer)
    condition = shown & ~Q(problem__in=hidden_problems(viewer).values("pk"))
    for rule in visibility_rules:
        condition = rule(viewer, condition)
    return Thread.objects.filter(condition)


def moderates(viewer: Viewer, thread: Thread) -> bool:
    return is_organiser(viewer) or (thread.problem is not None and may_manage(viewer, thread.problem))


def why_closed(viewer: Viewer, thread: Thread) -> str:
    """Empty when the viewer may post."""
    if moderates(viewer, thread):
        return ""
    if thread.locked:
        return _("This thread is locked.")
    if thread.scope and (reason := scope_named(viewer, thread.scope).closed_because):
        return reason
    return next(filter(None, (rule(viewer, thread) for rule in posting_rules)), "")
