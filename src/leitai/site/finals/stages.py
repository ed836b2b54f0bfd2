"""The finals' course: inviting the top teams, picking finalists, passing places on, and the result."""

from collections.abc import Collection
from datetime import timedelta
from http import HTTPStatus

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.eligibility import eligible_rows
from leitai.site.contests.models import Contest, Team
from leitai.site.contests.signals import contest_removing, eligibility_changed, teams_merged
from leitai.site.finals.models import Candidate, Finals, Stage
from leitai.site.finals.scores import Sheet, final_sheets, sheets_of
from leitai.site.locks import locked
from leitai.site.prizes.awarding import Order, order_rules
from leitai.site.prizes.models import Prize
from leitai.site.refusal import RefusalError

# A team that comes in late has at least this long for its code and slides.
LATECOMERS_TIME = timedelta(hours=24)


def finals_of(contest: Contest) -> Finals | None:
    return Finals.objects.filter(contest=contest).select_related("phase", "contest").first()


def invite(finals: Finals, actor: User) -> None:
    """Make the candidates the top eligible teams of today's board. It can be done again during the review."""
    with locked(finals.contest.scope):
        check_stage(finals, Stage.WAITING, Stage.REVIEW)
        if not finals.phase.released:
            reason = _("Release the final scores of “%(phase)s” first.") % {"phase": finals.phase}
            raise RefusalError(reason, HTTPStatus.CONFLICT)
        teams = [row.team for row in eligible_rows(finals.phase)[: finals.top]]
        finals.candidates.exclude(team__in=teams).update(active=False)
        for team in teams:
            _call_up(finals, team)
        _move(finals, Stage.REVIEW)
        record(
            actor,
            gettext_noop("Invited %(count)s teams to the review"),
            finals.contest.scope,
            count=len(teams),
        )


def suggested_finalists(finals: Finals) -> list[Sheet]:
    """The best by leaderboard and review, among those who have handed in both files."""
    return [sheet for sheet in sheets_of(finals) if sheet.candidate.complete][: finals.finalists]


def pick_finalists(finals: Finals, candidate_ids: Collection[int], actor: User) -> None:
    with locked(finals.contest.scope):
        check_stage(finals, Stage.REVIEW, Stage.DEFENCE)
        picked = list(finals.candidates.filter(pk__in=candidate_ids, active=True).select_related("team"))
        if not 0 < len(picked) <= finals.finalists:
            raise RefusalError(_("Pick between 1 and %(count)s finalists.") % {"count": finals.finalists})
        finals.candidates.update(finalist=False)
        finals.candidates.filter(pk__in=[one.pk for one in picked]).update(finalist=True)
        _move(finals, Stage.DEFENCE)
        names = ", ".join(map(str, picked))
        record(actor, gettext_noop("Picked the finalists: %(teams)s"), finals.contest.scope, teams=names)


def decide(finals: Finals, actor: User) -> None:
    """Publish the final order. Marks can no longer change."""
    with locked(finals.contest.scope):
        check_stage(finals, Stage.DEFENCE)
        unmarked = [
            str(sheet.candidate)
            for sheet in final_sheets(finals)
            if (finals.review_weight and sheet.review is None)
            or (finals.defence_weight and sheet.defence is None)
        ]
        if unmarked:
            reason = _("These finalists still lack a mark for the review or the defence: %(teams)s.")
            raise RefusalError(reason % {"teams": ", ".join(unmarked)}, HTTPStatus.CONFLICT)
        _move(finals, Stage.DONE)
        record(actor, gettext_noop("Published the final order"), finals.contest.scope)


def reopen(finals: Finals, actor: User) -> None:
    with locked(finals.contest.scope):
        check_stage(finals, Stage.DONE)
        _move(finals, Stage.DEFENCE)
        record(actor, gettext_noop("Withdrew the final order"), finals.contest.scope)


def check_stage(finals: Finals, *stages: Stage) -> None:
    finals.refresh_from_db()
    if finals.stage not in stages:
        raise RefusalError(_("That cannot be done at this stage of the finals."), HTTPStatus.CONFLICT)


def _move(finals: Finals, stage: Stage) -> None:
    finals.stage = stage
    finals.save(update_fields=["stage"])


def _call_up(finals: Finals, team: Team) -> None:
    if not finals.candidates.filter(team=team, active=True).exists():
        late = finals.stage != Stage.WAITING or finals.deadline <= timezone.now()
        own_deadline = timezone.now() + LATECOMERS_TIME if late else None
        Candidate.objects.update_or_create(
            finals=finals, team=team, defaults={"active": True, "own_deadline": own_deadline}
        )


@receiver(eligibility_changed)
def pass_place_on(team: Team, **_: object) -> None:
    """Once the order is published nobody else can defend, so those below just move up."""
    finals = None if team.is_eligible else finals_of(team.contest)
    if finals is None or finals.stage == Stage.DONE:
        return
    leaver = finals.candidates.filter(team=team, active=True).first()
    if leaver is None:
        return
    finals.candidates.filter(pk=leaver.pk).update(active=False, finalist=False)
    heir = None
    if finals.stage == Stage.REVIEW:
        row = eligible_rows(finals.phase).exclude(team__candidate__active=True).first()
        if heir := row.team if row else None:
            _call_up(finals, heir)
    elif leaver.finalist:
        reserves = [sheet.candidate for sheet in sheets_of(finals) if not sheet.candidate.finalist]
        if heir := next((one.team for one in reserves if one.complete), None):
            finals.candidates.filter(team=heir).update(finalist=True)
    if heir:
        action = gettext_noop("The place of %(team)s in the finals passed to %(heir)s")
        record(None, action, finals.contest.scope, team=team, heir=heir)


@receiver(teams_merged)
def keep_candidates_apart(source: Team, target: Team, **_kwargs: object) -> None:
    if Candidate.objects.filter(team__in=[source, target]).exists():
        raise RefusalError(_("A team that was invited to the finals cannot change."), HTTPStatus.CONFLICT)


@receiver(contest_removing)
def name_files(contest: Contest, files: list[str], **_: object) -> None:
    for candidate in Candidate.objects.filter(finals__contest=contest):
        files.extend(file["stored"] for file in candidate.files.values())


def final_order(prize: Prize) -> Order | None:
    """The finalists, then the other candidates, then the other eligible teams by the leaderboard."""
    finals = None if prize.phase_id else finals_of(prize.contest)
    if finals is None:
        return None
    if finals.stage != Stage.DONE:
        return Order([], _("The final order is not published yet."))
    sheets = sorted(sheets_of(finals), key=lambda sheet: not sheet.candidate.finalist)
    ahead = [sheet.candidate.team for sheet in sheets]
    rest = eligible_rows(finals.phase).exclude(team__in=ahead)[: prize.last]
    return Order([*ahead, *(row.team for row in rest)])


order_rules.append(final_order)
