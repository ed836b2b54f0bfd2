"""Candidates hand in code and slides, and reviewers mark them."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.accounts.roles import Viewer
from leitai.site.contests.files import kept_upload
from leitai.site.contests.schedule import written
from leitai.site.finals.models import Candidate, Finals, Stage
from leitai.site.finals.stages import check_stage
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard

MATERIAL_MB = 500
MATERIALS = {"code": gettext_lazy("Code"), "slides": gettext_lazy("Slides")}


def deadline_for(candidate: Candidate) -> datetime:
    return max(candidate.finals.deadline, candidate.own_deadline or candidate.finals.deadline)


def hand_in(candidate: Candidate, kind: str, upload: "File[Any]") -> None:
    """It takes the place of what was handed in before."""
    received, contest = timezone.now(), candidate.finals.contest
    with kept_upload("finals", upload, MATERIAL_MB) as kept, locked(contest.scope):
        candidate.refresh_from_db()
        if not candidate.active or candidate.finals.stage == Stage.DONE:
            raise RefusalError(_("Nothing can be handed in for this team now."), HTTPStatus.FORBIDDEN)
        if received >= deadline_for(candidate):
            time = written(deadline_for(candidate), contest.zone)
            raise RefusalError(
                _("Code and slides were due by %(time)s.") % {"time": time}, HTTPStatus.FORBIDDEN
            )
        earlier = candidate.files.get(kind, {}).get("stored", "")
        candidate.files[kind] = asdict(kept)
        candidate.save(update_fields=["files"])
        transaction.on_commit(lambda: discard(earlier))


def give_time(candidate: Candidate, extra: timedelta, actor: User) -> None:
    """Counted from the team's deadline, or from now if that has passed."""
    contest = candidate.finals.contest
    candidate.own_deadline = max(deadline_for(candidate), timezone.now()) + extra
    candidate.save(update_fields=["own_deadline"])
    action = gettext_noop("Gave %(team)s until %(time)s for code and slides")
    record(actor, action, contest.scope, team=candidate, time=written(candidate.own_deadline, contest.zone))


def is_reviewer(viewer: Viewer, finals: Finals) -> bool:
    """Organisers are, too. Nobody whose own team is a candidate is."""
    if not viewer.is_authenticated:
        return False
    if finals.candidates.filter(active=True, team__members__user=viewer).exists():
        return False
    return viewer.is_organiser or finals.reviewers.filter(pk=viewer.pk).exists()


def markable_stages(candidate: Candidate) -> list[Stage]:
    """The review stays open during the defence, for a team that came in late."""
    if not candidate.active or candidate.finals.stage not in (Stage.REVIEW, Stage.DEFENCE):
        return []
    return [Stage.REVIEW, Stage.DEFENCE] if candidate.finalist else [Stage.REVIEW]


def mark(
    candidate: Candidate, reviewer: User, stage: str, points: Sequence[float], comment: str = ""
) -> None:
    """It takes the place of the reviewer's earlier mark."""
    with locked(candidate.finals.contest.scope):
        candidate.refresh_from_db()
        finals = candidate.finals
        if not is_reviewer(reviewer, finals):
            raise PermissionDenied
        check_stage(finals, Stage.REVIEW, Stage.DEFENCE)
        if stage not in markable_stages(candidate):
            raise RefusalError(_("That cannot be done at this stage of the finals."), HTTPStatus.CONFLICT)
        rubric = finals.rubric(stage)
        if len(points) != len(rubric) or not all(
            0 <= n <= one.points for n, one in zip(points, rubric, strict=True)
        ):
            raise RefusalError(_("Give each criterion a number of points within its range."))
        values = {"points": list(points), "comment": comment}
        candidate.marks.update_or_create(reviewer=reviewer, stage=stage, defaults=values)
