"""The forum's pages."""

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from leitai.site.accounts.roles import UserRequest, signed_in
from leitai.site.forum import posting
from leitai.site.forum.forms import PostForm, ThreadForm
from leitai.site.forum.models import Post, Thread
from leitai.site.forum.rules import moderates, scope_named, visible_threads, why_closed
from leitai.site.pages.errors import back
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.paging import Page, fetched_page, page_holding
from leitai.site.problems.access import visible_problem
from leitai.site.problems.views import heading

THREAD_COLUMNS = ("pk", "title", "announcement", "pinned", "locked", "hidden", "replies", "active_at")
PLACE_COLUMNS = ("author__username", "author__avatar", "problem__title", "problem__title_zh", "scope_title")
POST_COLUMNS = ("pk", "html", "hidden", "created_at", "edited_at", "author")
AUTHOR_COLUMNS = ("author__username", "author__avatar", "author__role")


def _threads(request: HttpRequest, threads: QuerySet[Thread]) -> Page[object]:
    if text := request.GET.get("q", "").strip():
        threads = threads.filter(title__icontains=text)
    ordered = threads.order_by("-pinned", "-active_at").values_list(
        *THREAD_COLUMNS, *PLACE_COLUMNS, named=True
    )
    return fetched_page(request, threads.count(), lambda start, count: list(ordered[start : start + count]))


def thread_list(request: HttpRequest) -> HttpResponse:
    threads, scope, show = visible_threads(request.user), None, request.GET.get("show", "")
    if name := request.GET.get("scope"):
        scope, threads = scope_named(request.user, name), threads.filter(scope=name)
    elif show == "announcements":
        threads = threads.filter(announcement=True)
    elif show == "general":
        threads = threads.filter(problem=None, scope="")
    context = {"page": _threads(request, threads), "scope": scope, "show": show, "mixed": scope is None}
    return render(request, "forum/list.html", context)


def problem_threads(request: HttpRequest, slug: str) -> HttpResponse:
    problem = visible_problem(request.user, slug)
    page = _threads(request, visible_threads(request.user).filter(problem=problem))
    return render(request, "forum/of_problem.html", heading(request, problem, "discussion") | {"page": page})


@signed_in
def new_thread(request: UserRequest) -> HttpResponse:
    slug, name = request.GET.get("problem"), request.GET.get("scope", "")
    draft = Thread(problem=visible_problem(request.user, slug) if slug else None, scope=name)
    scope = scope_named(request.user, name) if name else None
    form = ThreadForm(posted(request))
    if not moderates(request.user, draft):
        del form.fields["announcement"]
    if form.is_valid():
        with refusals_as_errors(form):
            return redirect(
                posting.start_thread(request.user, problem=draft.problem, scope=name, **form.cleaned_data)
            )
    context = {
        "form": form,
        "problem": draft.problem,
        "scope": scope,
        "closed": why_closed(request.user, draft),
    }
    return render(request, "forum/new.html", context)


def thread_page(request: HttpRequest, pk: int) -> HttpResponse:
    thread = get_object_or_404(visible_threads(request.user).select_related("problem"), pk=pk)
    scope = scope_named(request.user, thread.scope) if thread.scope else None
    form = PostForm(posted(request))
    if form.is_bound and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if request.user.is_authenticated and form.is_valid():
        with refusals_as_errors(form):
            return _to_post(posting.reply(request.user, thread, form.cleaned_data["text"]))
    posts = thread.posts.order_by("id").values(*POST_COLUMNS, *AUTHOR_COLUMNS)
    context = {
        "thread": thread,
        "scope": scope,
        "page": fetched_page(
            request, thread.replies + 1, lambda start, count: list(posts[start : start + count])
        ),
        "form": form,
        "closed": why_closed(request.user, thread),
        "moderates": moderates(request.user, thread),
    }
    return render(request, "forum/thread.html", context)


@require_POST
@signed_in
def mark_thread(request: UserRequest, pk: int) -> HttpResponse:
    thread = get_object_or_404(visible_threads(request.user), pk=pk)
    if not moderates(request.user, thread):
        raise PermissionDenied
    for name in posting.MARKS.keys() & request.POST.keys():
        posting.mark(thread, name, request.POST[name] == "yes", request.user)
    return back(request)


@require_POST
@signed_in
def hide_post(request: UserRequest, pk: int) -> HttpResponse:
    post = _visible_post(request, pk)
    posting.hide_post(post, request.POST.get("hidden") == "yes", request.user)
    return _to_post(post)


@signed_in
def edit_post(request: UserRequest, pk: int) -> HttpResponse:
    post = _visible_post(request, pk)
    if post.author != request.user or post.hidden:
        raise PermissionDenied
    form = PostForm(posted(request), initial={"text": post.text})
    if form.is_valid():
        with refusals_as_errors(form):
            posting.edit(post, form.cleaned_data["text"])
            return _to_post(post)
    return render(request, "forum/edit.html", {"form": form, "thread": post.thread})


def _visible_post(request: HttpRequest, pk: int) -> Post:
    return get_object_or_404(Post, pk=pk, thread__in=visible_threads(request.user).values("pk"))


def _to_post(post: Post) -> HttpResponse:
    page = page_holding(post.thread.posts.filter(pk__lte=post.pk).count())
    return redirect(f"{post.thread.get_absolute_url()}?page={page}#post-{post.pk}")
