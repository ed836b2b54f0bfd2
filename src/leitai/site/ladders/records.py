"""Who has beaten whom, and how an entry's rating moved."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from leitai.ranking.elo import START_RATING
from leitai.site.ladders.models import Contender, Game, Purpose

SHADES = 4  # from a clean sweep of losses to one of wins, around an even record


@dataclass
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __str__(self) -> str:
        return f"{self.wins}–{self.draws}–{self.losses}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def percent(self) -> float:
        """A draw is half a win."""
        return 100 * (self.wins + self.draws / 2) / max(self.games, 1)

    @property
    def shade(self) -> int:
        return round(self.percent / 100 * SHADES)

    def add(self, score: float, games: int) -> None:
        self.wins += games * (score == 1)
        self.draws += games * (0 < score < 1)
        self.losses += games * (score == 0)


def of_contender(contender: Contender | int) -> Q:
    """A subquery, because beside other conditions SQLite would rather scan all of the track's games."""
    return Q(pk__in=Game.objects.filter(Q(home=contender) | Q(away=contender)).values("pk"))


def records_in(games: QuerySet[Game]) -> dict[tuple[int, int], Record]:
    """By the ids of a contender and of its opponent."""
    records: dict[tuple[int, int], Record] = defaultdict(Record)
    for home, away, score, count in (
        games.order_by().values_list("home", "away", "home_score").annotate(Count("pk"))
    ):
        if score is not None:
            records[home, away].add(score, count)
            records[away, home].add(1 - score, count)
    return dict(records)


def summed(records: Iterable[Record]) -> Record:
    total = Record()
    for record in records:
        total = Record(total.wins + record.wins, total.draws + record.draws, total.losses + record.losses)
    return total


def history_of(contender: Contender) -> list[float]:
    """Its live rating at the start and after each game."""
    games = Game.objects.filter(of_contender(contender), purpose=Purpose.LIVE, finished_at__isnull=False)
    rows = games.order_by("finished_at", "pk").values_list("away", "reports")
    ratings = (reports[away == contender.pk]["rating"] for away, reports in rows)
    return [START_RATING, *(rating for rating in ratings if rating is not None)]
