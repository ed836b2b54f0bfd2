"""The prize table: its rule, and its [[prize]] tables in contest.toml."""

from pathlib import Path
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import BeforeValidator

from leitai.judge.settings import Table
from leitai.site.contests.contest_file import Count, Name, Section, Title, sections
from leitai.site.contests.models import Contest
from leitai.site.prizes.models import Prize
from leitai.site.refusal import RefusalError

Places = Annotated[
    tuple[Count, Count], BeforeValidator(lambda value: (value, value) if isinstance(value, int) else value)
]


class PrizeTable(Table):
    name: Name
    name_zh: Name | Literal[""] = ""
    reward: Title = ""
    places: Places | None = None
    phase: Name | None = None


def save_prize(prize: Prize) -> None:
    if prize.last is None:
        prize.last = prize.first
    if prize.last is not None and not 1 <= (prize.first or 0) <= prize.last:
        raise RefusalError(_("%(prize)s: give its first place, and then its last.") % {"prize": prize})
    prize.save()


def _apply(contest: Contest, tables: list[PrizeTable] | None, folder: Path) -> None:
    kept: list[int] = []
    for table in tables or []:
        phase = contest.phases.filter(name=table.phase).first() if table.phase else None
        if table.phase and phase is None:
            raise RefusalError(f"The prize {table.name} names the phase {table.phase}, which does not exist.")
        same = contest.prizes.filter(name=table.name, phase=phase).exclude(pk__in=kept)
        prize = same.first() or Prize(contest=contest, name=table.name, phase=phase)
        prize.name_zh, prize.reward = table.name_zh, table.reward
        prize.first, prize.last = table.places or (None, None)
        save_prize(prize)
        kept.append(prize.pk)
    contest.prizes.exclude(pk__in=kept).delete()


sections["prize"] = Section(list[PrizeTable], _apply)
