"""Joining a contest, and being admitted to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.access import entrant_of
from leitai.site.contests.eligibility import reassess
from leitai.site.contests.models import Contest, Entrant, Track
from leitai.site.contests.schedule import has_closed
from leitai.site.contests.teams import lone_team
from leitai.site.locks import locked
from leitai.site.problems.brief import in_chinese
from leitai.site.refusal import RefusalError

ANSWER_LENGTH = 300


@dataclass(frozen=True)
class Question:
    text: str  # also the key of its answers
    text_zh: str = ""
    required: bool = True

    def __str__(self) -> str:
        return (in_chinese() and self.text_zh) or self.text


def questions_of(contest: Contest) -> list[Question]:
    return [Question(**question) for question in contest.questions]


def join(contest: Contest, user: User, details: Mapping[str, str] | None = None) -> Entrant:
    """Accept the rules and become a team of one. Joining again changes nothing but the `details` given."""
    with locked(contest.scope):
        if entrant := entrant_of(user, contest):
            if details:
                entrant.details |= _checked(contest, details)
                entrant.save(update_fields=["details"])
                reassess(entrant.team)
            return entrant
        if has_closed(contest):
            raise RefusalError(_("This contest takes no more entries."), HTTPStatus.FORBIDDEN)
        # Whoever can read the answers competes without prizes.
        staff = (
            user.is_organiser or Track.objects.filter(phase__contest=contest, problem__author=user).exists()
        )
        entrant = contest.entrants.create(
            user=user,
            details=_checked(contest, details or {}),
            team=lone_team(contest, user),
            staff=staff,
            admitted=staff or not contest.approve_entrants,
        )
        reassess(entrant.team)
    return entrant


def _checked(contest: Contest, details: Mapping[str, str]) -> dict[str, str]:
    if unknown := details.keys() - {question.text for question in questions_of(contest)}:
        raise RefusalError(_("This contest does not ask for “%(question)s”.") % {"question": min(unknown)})
    answers = {question: " ".join(answer.split()) for question, answer in details.items()}
    if any(len(answer) > ANSWER_LENGTH or not answer.isprintable() for answer in answers.values()):
        reason = _("Each answer must be one line of at most %(length)s characters.")
        raise RefusalError(reason % {"length": ANSWER_LENGTH})
    return answers


def set_admitted(entrant: Entrant, admitted: bool, actor: User) -> None:
    with locked(entrant.contest.scope):
        entrant.admitted = admitted
        entrant.save(update_fields=["admitted"])
        action = gettext_noop("Admitted %(user)s") if admitted else gettext_noop("Shut out %(user)s")
        record(actor, action, entrant.contest.scope, user=entrant)
