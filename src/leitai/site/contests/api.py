"""Contests in the API."""

from datetime import datetime
from http import HTTPStatus
from typing import Literal

import pydantic_core
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Field, File, Router, Schema, UploadedFile
from ninja import Status as Reply
from pydantic import BaseModel

from leitai.site.accounts.roles import UserRequest
from leitai.site.accounts.tokens import OPEN_TO_ALL
from leitai.site.contests import entries, registration
from leitai.site.contests.access import named_phase, sees_problems, team_of, visible_contest, visible_contests
from leitai.site.contests.board.export import board_as_json
from leitai.site.contests.board.reading import board_for
from leitai.site.contests.models import Contest, Phase, Team
from leitai.site.contests.quota import quota_of
from leitai.site.contests.schedule import deadline_of
from leitai.site.refusal import RefusalError
from leitai.site.submissions.api import Accepted

router = Router(tags=["contests"])


class ContestLine(Schema):
    slug: str
    title: str
    timezone: str
    starts_at: datetime | None
    ends_at: datetime | None


class ContestList(Schema):
    contests: list[ContestLine]


class TrackDetail(Schema):
    problem: str
    attempts_left: int | None = Field(description="Your team's, now. Null without a limit or a team.")
    resets_at: datetime | None = Field(description="When a daily limit starts anew.")


class PhaseDetail(Schema):
    name: str
    start: datetime
    end: datetime | None = Field(description="With your team's extra time.")
    per_day: int | None
    total: int | None
    released: bool
    problems: list[TrackDetail] = Field(description="Empty until the phase opens.")


class ContestDetail(ContestLine):
    description: str
    rules: str
    questions: list[str] = Field(description="The keys of `details`, for joining.")
    team: str | None = Field(description="Yours, once you have joined.")
    phases: list[PhaseDetail]


class Joining(BaseModel):
    details: dict[str, str] = Field(default_factory=dict, description="Answers by question.")


OPTIONAL_ANSWERS = {"requestBody": {"content": {"application/json": {"schema": Joining.model_json_schema()}}}}


class Joined(Schema):
    team: str
    admitted: bool = Field(description="False while an organiser has yet to admit you.")
    unanswered: list[str] = Field(description="Until these are answered, your team can win nothing.")


class BoardRow(Schema):
    rank: int
    team: str
    score: float
    interval: tuple[float, float] | None = Field(description="95%. Null when the scorer gives only totals.")
    tied_with_above: bool | None = Field(description="A paired test cannot tell it from the row above.")
    eligible: bool = Field(description="Whether the team can reach the finals and win prizes.")
    scores: dict[str, float | None] = Field(description="By problem.")


class Leaderboard(Schema):
    phase: str | None = None
    view: Literal["public", "frozen", "private"] = "public"
    higher_is_better: bool = True
    rows: list[BoardRow]


def _line(contest: Contest) -> ContestLine:
    return ContestLine.from_orm(contest).model_copy(update={"title": str(contest)})


def _phase(request: HttpRequest, phase: Phase, team: Team | None) -> PhaseDetail:
    tracks = []
    for track in phase.tracks.select_related("problem") if sees_problems(request.user, phase) else []:
        quota = quota_of(team, track, timezone.now()) if team else None
        resets_at = quota.resets_at if quota and quota.per_day else None
        left = quota.left if quota else None
        tracks.append(TrackDetail(problem=track.problem.slug, attempts_left=left, resets_at=resets_at))
    facts = {name: getattr(phase, name) for name in ("name", "start", "per_day", "total", "released")}
    return PhaseDetail(**facts, end=deadline_of(phase, team), problems=tracks)


@router.get("/contests", url_name="contests", auth=OPEN_TO_ALL, response=ContestList)
def list_contests(request: HttpRequest) -> ContestList:
    return ContestList(contests=[_line(one) for one in visible_contests(request.user).order_by("-id")])


@router.get("/contests/{slug}", url_name="contest", auth=OPEN_TO_ALL, response=ContestDetail)
def read_contest(request: HttpRequest, slug: str) -> ContestDetail:
    """Its rules and phases, and the attempts that your team has left."""
    contest = visible_contest(request.user, slug)
    team = team_of(request.user, contest)
    return ContestDetail(
        **_line(contest).model_dump(),
        description=contest.shown_description,
        rules=contest.shown_rules,
        questions=[question.text for question in registration.questions_of(contest)],
        team=team.name if team else None,
        phases=[_phase(request, phase, team) for phase in contest.phases.all()],
    )


@router.post(
    "/contests/{slug}/join", url_name="contest-join", response=Joined, openapi_extra=OPTIONAL_ANSWERS
)
def join_contest(request: UserRequest, slug: str) -> Joined:
    """Accept the rules and enter under your own name. Answers can come now, or in another call later."""
    contest = visible_contest(request.user, slug)
    entrant = registration.join(contest, request.user, _answers(request))
    return Joined(team=entrant.team.name, admitted=entrant.admitted, unanswered=entrant.unanswered)


def _answers(request: HttpRequest) -> dict[str, str]:
    """Read here, because a declared body would refuse the empty forms that some clients send for none."""
    if request.content_type != "application/json" or not request.body.strip():
        return {}
    try:
        return Joining.model_validate_json(request.body).details
    except pydantic_core.ValidationError:
        reason = _('Send no body, or one such as {"details": {"question": "answer"}}.')
        raise RefusalError(reason, HTTPStatus.UNPROCESSABLE_ENTITY) from None


@router.post(
    "/contests/{slug}/problems/{problem}/submissions", url_name="contest-submit", response={201: Accepted}
)
def submit_in_contest(
    request: UserRequest, slug: str, problem: str, file: File[UploadedFile], phase: str = ""
) -> Reply[Accepted]:
    """Upload for your team. 403 when the phase is closed to you, and 429 when no attempt is left."""
    submission = entries.submit(visible_contest(request.user, slug), request.user, problem, file, phase)
    return Reply(HTTPStatus.CREATED, Accepted(id=submission.pk))


@router.get("/contests/{slug}/leaderboard", url_name="contest-board", auth=OPEN_TO_ALL, response=Leaderboard)
def read_leaderboard(request: HttpRequest, slug: str, phase: str = "", view: str = "") -> HttpResponse:
    """Every row of the current phase, or of the one named. Scores are public ones until they are released."""
    chosen = named_phase(visible_contest(request.user, slug), phase)
    board = board_as_json(board_for(request.user, chosen, view)) if chosen else Leaderboard(rows=[])
    # Checking thousands of rows against the schema would take longer than all the rest.
    return HttpResponse(pydantic_core.to_json(board), content_type="application/json")
