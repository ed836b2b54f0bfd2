"""The finals' settings: their rule, and the [finals] table of contest.toml."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import Field

from leitai.judge.settings import Table
from leitai.site.accounts.users import user_named
from leitai.site.contests.contest_file import LARGEST_NUMBER, Count, Moment, Name, Section, sections
from leitai.site.contests.models import Contest
from leitai.site.finals.models import MARKED_STAGES, Finals, Mark, Stage
from leitai.site.finals.stages import finals_of
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError

ONE_MARK = [{"name": "Overall", "name_zh": "总评", "points": 100}]

Weight = Annotated[float, Field(ge=0, le=LARGEST_NUMBER)]


class CriterionTable(Table):
    name: Name
    name_zh: Name | Literal[""] = ""
    points: Annotated[float, Field(gt=0, le=LARGEST_NUMBER)]


class WeightsTable(Table):
    board: Weight = 0
    review: Weight = 0
    defence: Weight = 0


class FinalsTable(Table):
    phase: Name | None = None
    top: Count
    finalists: Count
    deadline: Moment
    weights: WeightsTable = WeightsTable(board=50, review=20, defence=30)
    review: list[CriterionTable] = Field(default_factory=list)
    defence: list[CriterionTable] = Field(default_factory=list)
    reviewers: list[Name] = Field(default_factory=list)


def save_finals(finals: Finals, reviewer_names: Sequence[str]) -> None:
    weights = (finals.board_weight, finals.review_weight, finals.defence_weight)
    if min(weights) < 0 or not sum(weights):
        raise RefusalError(_("No weight may be negative, and one must be above zero."))
    if not 1 <= finals.finalists <= finals.top:
        raise RefusalError(_("There cannot be more finalists than teams invited to the review."))
    if finals.phase.end and finals.deadline <= finals.phase.end:
        raise RefusalError(_("Code and slides must be due after “%(phase)s” ends.") % {"phase": finals.phase})
    reviewers = {name: user_named(name) for name in reviewer_names}
    if unknown := [name for name, user in reviewers.items() if user is None]:
        raise RefusalError(_("There is no user named %(name)s.") % {"name": unknown[0]})
    finals.rubrics = {stage.value: finals.rubrics.get(stage) or ONE_MARK for stage in MARKED_STAGES}
    with locked(finals.contest.scope):
        if before := finals_of(finals.contest):
            finals.pk, finals.stage = before.pk, before.stage
            _check_change(before, finals)
        finals.save()
        finals.reviewers.set(filter(None, reviewers.values()))


def remove_finals(finals: Finals) -> None:
    if finals.stage != Stage.WAITING:
        raise RefusalError(_("The finals have begun, so they must stay."))
    finals.delete()


def _check_change(before: Finals, after: Finals) -> None:
    if before.stage != Stage.WAITING and before.phase_id != after.phase_id:
        raise RefusalError(_("The finals have begun, so their leaderboard must stay."))
    for stage in MARKED_STAGES:
        old, new = ([one.points for one in finals.rubric(stage)] for finals in (before, after))
        if old != new and Mark.objects.filter(candidate__finals=before, stage=stage).exists():
            raise RefusalError(_("A rubric that has been used can be reworded, but its points must stay."))


def _apply(contest: Contest, table: FinalsTable | None, folder: Path) -> None:
    if table is None:
        if finals := finals_of(contest):
            remove_finals(finals)
        return
    phase = (contest.phases.filter(name=table.phase) if table.phase else contest.phases.all()).last()
    if phase is None:
        raise RefusalError(f"The finals name the phase {table.phase}, which does not exist.")
    finals = Finals(
        contest=contest,
        phase=phase,
        rubrics=table.model_dump(include={"review", "defence"}),
        **table.model_dump(include={"top", "finalists", "deadline"}),
        **{f"{name}_weight": weight for name, weight in table.weights},
    )
    save_finals(finals, table.reviewers)


sections["finals"] = Section(FinalsTable, _apply)
