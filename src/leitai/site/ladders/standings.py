"""A ladder's order, live or final. Boards and prizes count each team's best entry once."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Case, F, Q, When
from django.utils.translation import gettext as _

from leitai.site.contests.board.counting import Counted, Scale, rankings
from leitai.site.contests.models import Phase, Track, View
from leitai.site.ladders.models import Contender, Ladder
from leitai.site.ladders.periods import is_final
from leitai.site.prizes.awarding import Order, order_rules
from leitai.site.prizes.models import Prize

BY_LADDER = "ladder"


@dataclass(frozen=True)
class Place:
    contender: Contender
    rank: int | None  # only a team's best entry has one
    rating: float | None  # none before its first game
    interval: tuple[float, float] | None
    games: int

    @property
    def leads_its_team(self) -> bool:
        """A house agent is a team of its own."""
        return self.rank is not None or self.contender.entry_id is None


def standings(
    track: Track, *, final: bool, teams: Collection[int] | None = None, most: int | None = None
) -> list[Place]:
    """Best first. Of equal ratings, the earlier upload ranks first."""
    playing = Contender.objects.playing().filter(track=track).select_related("entry__team")
    if teams is not None:
        playing = playing.filter(entry__team__in=teams)
    shown = F("final_rating") if final else Case(When(~Q(wins=0, draws=0, losses=0), then="rating"))
    ordered = playing.order_by(shown.desc(nulls_last=True), F("entry").asc(nulls_first=True), "pk")
    places, ranked = [], set[int]()
    for one in ordered[:most]:
        rating = one.final_rating if final else one.rating if one.live_games else None
        rank = interval = None
        if rating is not None and one.entry and one.entry.team_id not in ranked:
            ranked.add(one.entry.team_id)
            rank = len(ranked)
        if final and rating is not None:
            interval = (rating - one.final_margin, rating + one.final_margin)
        places.append(Place(one, rank, rating, interval, one.final_games if final else one.live_games))
    return places


class ByLadder:
    """The public score is the live rating, and the private one comes from the closed period."""

    def scale(self, track: Track) -> Scale:
        return Scale(higher_is_better=True, percentage=False)

    def results(self, track: Track, view: View, teams: Collection[int] | None) -> dict[int, Counted]:
        places = standings(track, final=view == View.PRIVATE, teams=teams)
        if view == View.PRIVATE and not any(place.games for place in places) and _has_no_rivals(track):
            places = [Place(one.contender, 1, one.contender.rating, None, 0) for one in places[:1]]
        return {
            entry.team_id: Counted(place.rating, entry.pk, entry.created_at, interval=place.interval)
            for place in places
            if place.rank and place.rating is not None and (entry := place.contender.entry)
        }


def _has_no_rivals(track: Track) -> bool:
    """A team that is alone on a ladder plays no games, and still comes first."""
    teams = Contender.objects.playing().filter(track=track).values("entry__team").distinct()
    return teams.count() == 1


def deciding_phase(prize: Prize) -> Phase | None:
    return prize.phase or prize.contest.phases.last()


def wait_for_final_order(prize: Prize) -> Order | None:
    ladders = Ladder.objects.filter(track__phase=deciding_phase(prize))
    return (
        None if all(map(is_final, ladders)) else Order([], _("The ladder's closed period is not over yet."))
    )


rankings[BY_LADDER] = ByLadder()
order_rules.append(wait_for_final_order)
