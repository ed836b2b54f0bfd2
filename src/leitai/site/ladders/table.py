"""The [[ladder]] tables of contest.toml."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from leitai.judge.settings import Table
from leitai.ranking.ladder import DEFAULT_SETTLING
from leitai.site.contests.contest_file import Count, Name, Section, Text, sections
from leitai.site.contests.models import Contest, Track
from leitai.site.ladders import editing
from leitai.site.ladders.house import house_agent, is_match
from leitai.site.ladders.models import CLOSED_DAYS, MODELS_KEPT, REPLAYS_KEPT, Ladder, State
from leitai.site.ladders.standings import BY_LADDER
from leitai.site.refusal import RefusalError

Agent = Annotated[Text, Field(min_length=1)]


class TrackNaming(Table):
    """Either key can be left out where the contest's games leave no doubt."""

    phase: Name | None = None
    problem: Text | None = None

    def track_in(self, contest: Contest, kind: str) -> Track:
        games = match_tracks(contest)
        named = [
            track
            for track in games
            if self.phase in (None, track.phase.name)
            and self.problem in (None, track.name, track.problem.slug)
        ]
        if len(named) == 1:
            return named[0]
        choices = "; ".join(f'phase = "{track.phase.name}", problem = "{track.name}"' for track in games)
        raise RefusalError(
            f"Each [[{kind}]] must name one of the contest's problems with the protocol match. "
            + (f"Choose from: {choices}." if choices else "It has none.")
        )


class LadderTable(TrackNaming):
    closed_days: float = CLOSED_DAYS
    keep: Count = MODELS_KEPT
    margin: float = DEFAULT_SETTLING.margin
    most_games: Count = DEFAULT_SETTLING.most_games
    replays: Count = REPLAYS_KEPT
    house: list[Agent] = Field(default_factory=list)


def match_tracks(contest: Contest) -> list[Track]:
    tracks = Track.objects.filter(phase__contest=contest).select_related("phase__contest", "problem")
    return list(filter(is_match, tracks.order_by("phase__start", "pk")))


def _apply(contest: Contest, tables: list[LadderTable] | None, folder: Path) -> None:
    wanted = {table.track_in(contest, "ladder"): table for table in tables or []}
    if len(wanted) < len(tables or []):
        raise RefusalError("Two [[ladder]] tables name the same problem and phase. Remove one.")
    listed = {track.pk for track in wanted}
    for track in Track.objects.filter(phase__contest=contest, ranking=BY_LADDER).exclude(pk__in=listed):
        if not Ladder.objects.filter(track=track).exists():
            wanted[track] = LadderTable()
    for dropped in Ladder.objects.filter(track__phase__contest=contest).exclude(track__in=wanted):
        if dropped.track.ranking == BY_LADDER:
            continue
        if dropped.games.filter(state=State.DONE).exists():
            raise RefusalError(
                f"The ladder of {dropped} has games, but the file has no [[ladder]] for it. "
                "Add one, or remove the ladder on the contest's Ladders page."
            )
        editing.remove_ladder(dropped)
    for track, table in wanted.items():
        ladder = Ladder(track=track, **table.model_dump(include=set(editing.SETTINGS)))
        editing.save_ladder(ladder)
        editing.set_house(ladder, [house_agent(track, written, folder) for written in table.house])


sections["ladder"] = Section(list[LadderTable], _apply)
