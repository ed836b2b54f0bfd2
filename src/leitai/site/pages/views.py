"""Home, help, health, the Markdown preview and the choice of language."""

from django.conf import settings
from django.db.models import Case, F, When
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from leitai.site.accounts.roles import UserRequest, signed_in
from leitai.site.achievements.boards import ranking
from leitai.site.forum.forms import POST_CHARACTERS
from leitai.site.forum.rules import visible_threads
from leitai.site.jobs.models import Worker
from leitai.site.pages import manual
from leitai.site.pages.errors import back
from leitai.site.pages.frame import home_sections
from leitai.site.pages.markup import render_markdown
from leitai.site.problems.access import visible_problems
from leitai.site.problems.brief import in_chinese
from leitai.site.problems.forms import STATEMENT_CHARACTERS
from leitai.site.problems.listing import lines_of
from leitai.site.storage import send

HOME_PROBLEMS = 6
HOME_RANKS = 5
HOME_ANNOUNCEMENTS = 3


def home(request: HttpRequest) -> HttpResponse:
    # An organiser's own problems come first, newest on top. The examples keep their order, easiest first.
    order = Case(When(demonstration=True, then=F("id")), default=-F("id"))
    shown = visible_problems(request.user).filter(published=True).order_by(order)[:HOME_PROBLEMS]
    announcements = visible_threads(request.user).filter(announcement=True, hidden=False)
    context = {
        "lines": lines_of(request.user, shown),
        "ranks": ranking(0, HOME_RANKS, with_tiers=False),
        "announcements": announcements.order_by("-id").values("pk", "title", "created_at")[
            :HOME_ANNOUNCEMENTS
        ],
        "sections": [section(request) for section in home_sections],
    }
    return render(request, "pages/home.html", context)


def help_page(request: HttpRequest, name: str = manual.FRONT_PAGE) -> HttpResponse:
    chapters = manual.chapters(in_chinese() or "zh" in request.GET)
    if name not in chapters:
        raise Http404
    return render(request, "pages/help.html", {"chapter": chapters[name], "chapters": chapters.values()})


def help_picture(request: HttpRequest, name: str) -> FileResponse:
    pictures = {path.name: path for path in (manual.folder() / "images").glob("*.*")}
    if name not in pictures:
        raise Http404
    return send(pictures[name].open("rb"), name)


def health(request: HttpRequest) -> HttpResponse:
    """It answers only if the database does."""
    return JsonResponse({"status": "ok", "workers": Worker.objects.alive().count()})


@require_POST
@signed_in
def preview(request: UserRequest) -> HttpResponse:
    longest = STATEMENT_CHARACTERS if request.user.is_author else POST_CHARACTERS
    text, base = request.POST.get("text", "")[:longest], request.POST.get("base") or "/"
    # Past the cache, which drafts would otherwise fill.
    return HttpResponse(render_markdown.__wrapped__(text, base))


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = back(request)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response
