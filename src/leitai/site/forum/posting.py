"""Writing in the forum, and moderating it."""

from datetime import timedelta
from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.forum.models import TITLE_LENGTH, Post, Thread
from leitai.site.forum.rules import moderates, scope_named, why_closed
from leitai.site.locks import locked
from leitai.site.pages.markup import render_markdown
from leitai.site.pages.models import site_options
from leitai.site.problems.models import Problem
from leitai.site.refusal import RefusalError

# For each mark, what the log says when it is taken off and when it is put on.
MARKS = {
    "pinned": (gettext_noop("Unpinned “%(thread)s”"), gettext_noop("Pinned “%(thread)s”")),
    "locked": (gettext_noop("Unlocked “%(thread)s”"), gettext_noop("Locked “%(thread)s”")),
    "hidden": (gettext_noop("Restored “%(thread)s”"), gettext_noop("Hid “%(thread)s”")),
}


def start_thread(
    author: User,
    title: str,
    text: str,
    *,
    problem: Problem | None = None,
    scope: str = "",
    announcement: bool = False,
) -> Thread:
    thread = Thread(title=title, author=author, problem=problem, scope=scope)
    if scope:
        thread.scope_title = scope_named(author, scope).title[:TITLE_LENGTH]
    if announcement and not moderates(author, thread):
        raise PermissionDenied
    thread.announcement = thread.pinned = announcement
    html = _rendered(text)
    with locked(f"posts:{author.pk}"):
        _check(author, thread)
        thread.save()
        thread.posts.create(author=author, text=text, html=html)
    return thread


def reply(author: User, thread: Thread, text: str) -> Post:
    html = _rendered(text)
    with locked(f"posts:{author.pk}"):
        _check(author, thread)
        Thread.objects.filter(pk=thread.pk).update(replies=F("replies") + 1, active_at=timezone.now())
        return thread.posts.create(author=author, text=text, html=html)


def edit(post: Post, text: str) -> None:
    if reason := why_closed(post.author, post.thread):
        raise RefusalError(reason, HTTPStatus.FORBIDDEN)
    post.text, post.html, post.edited_at = text, _rendered(text), timezone.now()
    post.save(update_fields=["text", "html", "edited_at"])


def mark(thread: Thread, name: str, value: bool, actor: User) -> None:
    if not moderates(actor, thread):
        raise PermissionDenied
    Thread.objects.filter(pk=thread.pk).update(**{name: value})
    record(actor, MARKS[name][value], thread.scope, thread=thread)


def hide_post(post: Post, hidden: bool, actor: User) -> None:
    if not moderates(actor, post.thread):
        raise PermissionDenied
    Post.objects.filter(pk=post.pk).update(hidden=hidden)
    if hidden:
        action = gettext_noop("Hid a post by %(user)s in “%(thread)s”")
    else:
        action = gettext_noop("Restored a post by %(user)s in “%(thread)s”")
    record(actor, action, post.thread.scope, user=post.author, thread=post.thread)


def _rendered(text: str) -> str:
    return render_markdown.__wrapped__(text)  # past the cache, since the result is stored


def _check(author: User, thread: Thread) -> None:
    if reason := why_closed(author, thread):
        raise RefusalError(reason, HTTPStatus.FORBIDDEN)
    recent = author.posts.filter(created_at__gt=timezone.now() - timedelta(minutes=1))
    if not author.is_organiser and recent.count() >= site_options().posts_per_minute:
        raise RefusalError(_("You are posting very fast. Wait a minute."), HTTPStatus.TOO_MANY_REQUESTS)
