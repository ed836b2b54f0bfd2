"""A contest's announcements, its private clarifications, and the closing of its discussion."""

from http import HTTPStatus

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.contests.access import team_of, visible_contests
from leitai.site.contests.models import Clarification, Contest, Entrant
from leitai.site.contests.signals import contest_removing
from leitai.site.forum import rules
from leitai.site.forum.models import Thread
from leitai.site.forum.posting import start_thread
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError

MOST_UNANSWERED = 10
UNANSWERED = Q(answer="")


def announce(contest: Contest, title: str, text: str, actor: User) -> Thread:
    record(actor, gettext_noop("Announced “%(title)s”"), contest.scope, title=title)
    return start_thread(actor, title, text, scope=contest.scope, announcement=True)


def announcements_of(viewer: Viewer, contest: Contest) -> QuerySet[Thread]:
    return rules.visible_threads(viewer).filter(scope=contest.scope, announcement=True).order_by("-id")


def clarifications_for(viewer: Viewer, contest: Contest) -> QuerySet[Clarification]:
    asked = Clarification.objects.filter(team__contest=contest).select_related("team", "asker")
    if is_organiser(viewer):
        return asked
    team = team_of(viewer, contest)
    if team is None or not team.members.filter(admitted=True).exists():
        return asked.none()
    return asked.filter(Q(public=True) | Q(team=team))


def ask(entrant: Entrant, question: str) -> Clarification:
    with locked(entrant.contest.scope):
        entrant.refresh_from_db()
        if not entrant.admitted:
            raise RefusalError(_("An organiser has not admitted you yet."), HTTPStatus.FORBIDDEN)
        if entrant.team.clarifications.filter(UNANSWERED).count() >= MOST_UNANSWERED:
            reason = _("Your team has %(count)s unanswered questions. Wait for an answer first.")
            raise RefusalError(reason % {"count": MOST_UNANSWERED}, HTTPStatus.TOO_MANY_REQUESTS)
        return entrant.team.clarifications.create(asker=entrant.user, question=question)


def answer(clarification: Clarification, text: str, actor: User, *, public: bool = False) -> None:
    clarification.answer, clarification.public = text, public
    clarification.save(update_fields=["answer", "public"])
    team = clarification.team
    record(actor, gettext_noop("Answered a question of %(team)s"), team.contest.scope, team=team)


def _closed() -> str:
    return _("Discussion is closed until the contest ends. Ask the organisers on its Questions page.")


def _restrictions() -> tuple[set[str], set[int]]:
    """The scopes of drafts, and the problems that may not be discussed now. One query, as most pages ask."""
    restricted = Contest.objects.filter(Q(published=False) | Q(discussion=False))
    columns = ("slug", "published", "discussion", "ends_at", "phases__tracks__problem")
    now, drafts, silenced = timezone.now(), set(), set()
    for slug, published, discussion, ends_at, problem in restricted.values_list(*columns):
        if not published:
            drafts.add(Contest(slug=slug).scope)
        if problem and not discussion and (ends_at is None or now < ends_at):
            silenced.add(problem)
    return drafts, silenced


def _scope(viewer: Viewer, name: str) -> rules.Scope | None:
    contest = visible_contests(viewer).filter(slug=name.partition(":")[2]).first()
    if contest is None:
        return None
    is_open = contest.discussion or contest.has_ended
    return rules.Scope(str(contest), contest.get_absolute_url(), "" if is_open else _closed())


def _hide_threads(viewer: Viewer, condition: Q) -> Q:
    """Old threads about a problem that is used again would be as good as new ones."""
    drafts, silenced = _restrictions()
    if drafts:
        condition &= ~Q(scope__in=drafts)
    if silenced:
        condition &= ~Q(problem__in=silenced, announcement=False)
    return condition


def _why_silent(viewer: Viewer, thread: Thread) -> str | None:
    return _closed() if thread.problem_id and thread.problem_id in _restrictions()[1] else None


@receiver(contest_removing)
def _remove_threads(contest: Contest, **_: object) -> None:
    Thread.objects.filter(scope=contest.scope).delete()


rules.scopes["contest"] = _scope
rules.visibility_rules.append(_hide_threads)
rules.posting_rules.append(_why_silent)
