"""The list of contests, a contest's front page, its rules and its questions."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leitai.site.accounts.roles import UserRequest, organisers_only, signed_in
from leitai.site.contests import discussion, registration
from leitai.site.contests.access import entrant_of, sees_problems, visible_contests
from leitai.site.contests.forms import JoinForm, MessageForm
from leitai.site.contests.frame import contest_page, open_contest, overview_cards
from leitai.site.contests.models import Contest, TeamInvitation
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.frame import home_sections
from leitai.site.pages.paging import numbered_page
from leitai.site.refusal import RefusalError

ON_THE_HOME_PAGE = 3
ANNOUNCEMENTS_SHOWN = 5


def _listed(request: HttpRequest) -> QuerySet[Contest]:
    texts = ("description", "description_zh", "rules", "rules_zh", "questions")
    return visible_contests(request.user).defer(*texts).annotate(team_count=Count("teams"))


def _unended(request: HttpRequest) -> QuerySet[Contest]:
    return (
        _listed(request)
        .exclude(ends_at__lte=timezone.now())
        .order_by(F("starts_at").asc(nulls_last=True), "id")
    )


def contest_list(request: HttpRequest) -> HttpResponse:
    unended = list(_unended(request))
    page = numbered_page(request, _listed(request).filter(ends_at__lte=timezone.now()).order_by("-ends_at"))
    groups = [
        (_("Under way"), [contest for contest in unended if contest.has_started]),
        (_("Coming up"), [contest for contest in unended if not contest.has_started]),
        (_("Ended"), page.rows),
    ]
    return render(request, "contests/list.html", {"groups": [one for one in groups if one[1]], "page": page})


def _home_section(request: HttpRequest) -> str:
    contests = list(_unended(request)[:ON_THE_HOME_PAGE])
    return render_to_string("contests/home.html", {"contests": contests}) if contests else ""


home_sections.append(_home_section)


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    phases = [
        (phase, list(phase.tracks.select_related("problem")) if sees_problems(request.user, phase) else [])
        for phase in contest.phases.select_related("requires")
    ]
    invited = TeamInvitation.objects.filter(team__contest=contest, user=request.user.pk or 0)
    context = {
        "phases": phases,
        "announcements": list(discussion.announcements_of(request.user, contest)[:ANNOUNCEMENTS_SHOWN]),
        "invitations": list(invited.select_related("team")),
        "team_count": contest.teams.count(),
        "cards": [card(request, contest) for card in overview_cards],
    }
    return contest_page(request, contest, "overview", "contests/overview.html", **context)


def rules(request: HttpRequest, slug: str) -> HttpResponse:
    """Where one joins, and later corrects one's answers."""
    contest = open_contest(request, slug)
    entrant = entrant_of(request.user, contest)
    form = JoinForm(posted(request), contest, entrant)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        if form.is_valid():
            with refusals_as_errors(form):
                registration.join(contest, request.user, form.details())
                messages.success(request, _("Saved.") if entrant else _("You have joined the contest."))
                more_to_do = contest.team_size > 1 or contest.verify_identity or contest.approve_entrants
                return redirect("contest-team" if more_to_do else "contest-problems", slug)
    return contest_page(request, contest, "rules", "contests/rules.html", form=form)


def questions(request: HttpRequest, slug: str) -> HttpResponse:
    contest = open_contest(request, slug)
    asked = discussion.clarifications_for(request.user, contest)
    unanswered_first = asked.alias(waiting=discussion.UNANSWERED).order_by("-waiting", "-id")
    page = numbered_page(request, unanswered_first)
    return contest_page(request, contest, "questions", "contests/questions.html", page=page)


def _message(request: HttpRequest) -> str:
    form = MessageForm(request.POST)
    if not form.is_valid():
        raise RefusalError(form.errors["text"][0])
    return str(form.cleaned_data["text"])


@require_POST
@signed_in
def ask(request: UserRequest, slug: str) -> HttpResponse:
    entrant = entrant_of(request.user, open_contest(request, slug))
    if entrant is None:
        raise RefusalError(_("Join the contest first."), HTTPStatus.FORBIDDEN)
    discussion.ask(entrant, _message(request))
    messages.success(request, _("Your question is with the organisers. The answer will appear here."))
    return redirect("contest-questions", slug)


@require_POST
@organisers_only
def answer(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    asked = get_object_or_404(discussion.clarifications_for(request.user, open_contest(request, slug)), pk=pk)
    discussion.answer(asked, _message(request), request.user, public="public" in request.POST)
    return redirect("contest-questions", slug)
