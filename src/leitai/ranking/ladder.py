"""The scheduler that the site's ladders and `leitai hoops ladder` share: who plays next, and when to stop."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leitai.ranking.bradley_terry import Fit, fit
from leitai.ranking.elo import Played
from leitai.ranking.logits import Floats
from leitai.ranking.pairing import Outlook

SEED_BITS = 63


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    team: str | None = None  # a team's own entries never meet


@dataclass(frozen=True, slots=True)
class Fixture:
    """A game to play. The seed fixes everything that chance decides in it, such as the line-up."""

    home: str
    away: str
    seed: int


@dataclass(frozen=True, slots=True)
class Settling:
    """An entry has settled once its interval is narrow enough, or when it has played `most_games`.

    The cap is for an entry that wins or loses nearly every game, whose interval never narrows.
    """

    margin: float = 50.0  # half the interval's width, in rating points
    fewest_games: int = 6
    most_games: int = 300


DEFAULT_SETTLING = Settling()


def next_games(
    entries: Sequence[Entry],
    played: Sequence[Played],
    pending: Sequence[Fixture] = (),
    *,
    count: int = 1,
    settling: Settling = DEFAULT_SETTLING,
    seed: int | None = None,
) -> list[Fixture]:
    """Up to `count` games to add to the `pending` ones, and none once every entry has settled.

    `played` may hold games of retired entries, which still tell about their opponents.
    """
    ratings = fit_with_retired([entry.name for entry in entries], played)
    index = {name: place for place, name in enumerate(ratings.entries)}
    outlook = Outlook(ratings)
    hosted = np.zeros_like(ratings.meetings)
    for game in played:
        hosted[index[game.home], index[game.away]] += 1
    for fixture in pending:
        if fixture.home in index and fixture.away in index:
            hosted[index[fixture.home], index[fixture.away]] += 1
            outlook.arrange(index[fixture.home], index[fixture.away])

    random = np.random.default_rng(seed)
    may_meet = _may_meet(entries, len(index))
    uncertain = ratings.margins > settling.margin
    fixtures: list[Fixture] = []
    while len(fixtures) < count and (wanted := _wanted(may_meet, hosted, uncertain, settling)).any():
        first, second = _best_pair(np.where(wanted, outlook.gains(), -np.inf), random)
        home, away = _sides(first, second, hosted)
        hosted[home, away] += 1
        outlook.arrange(home, away)
        game_seed = int(random.integers(2**SEED_BITS, dtype=np.uint64))
        fixtures.append(Fixture(ratings.entries[home], ratings.entries[away], game_seed))
    return fixtures


def fit_with_retired(active: Sequence[str], played: Sequence[Played]) -> Fit:
    """Fit the active entries, followed by any others that have played."""
    others = {name for game in played for name in (game.home, game.away)}.difference(active)
    return fit([*active, *sorted(others)], played)


def _may_meet(entries: Sequence[Entry], size: int) -> NDArray[np.bool_]:
    owners = [("entry", entry.name) if entry.team is None else ("team", entry.team) for entry in entries]
    number = {owner: place for place, owner in enumerate(owners)}
    teams = np.array([number[owner] for owner in owners])
    allowed = np.zeros((size, size), dtype=bool)
    allowed[: len(entries), : len(entries)] = teams[:, None] != teams
    return allowed


def _wanted(
    may_meet: NDArray[np.bool_], hosted: Floats, uncertain: NDArray[np.bool_], settling: Settling
) -> NDArray[np.bool_]:
    """The pairs with an entry that needs games. Newcomers go first, so that they soon have a rating."""
    games = hosted.sum(axis=0) + hosted.sum(axis=1)
    newcomers = games < min(settling.fewest_games, settling.most_games)
    pairs = may_meet & (newcomers[:, None] | newcomers)
    if not pairs.any():
        unsettled = uncertain & (games < settling.most_games)
        pairs = may_meet & (unsettled[:, None] | unsettled)
    return np.asarray(pairs)


def _best_pair(gains: Floats, random: np.random.Generator) -> tuple[int, int]:
    best = gains.max()
    equals = np.flatnonzero(gains >= best - abs(best) * 1e-9)
    return divmod(int(random.choice(equals)), len(gains))


def _sides(first: int, second: int, hosted: Floats) -> tuple[int, int]:
    """A pair swaps sides at every meeting. Otherwise the one that has been away more often is at home."""

    def home_surplus(entry: int, opponent: int) -> tuple[float, float]:
        return hosted[entry, opponent], hosted[entry].sum() - hosted[:, entry].sum()

    return (first, second) if home_surplus(first, second) <= home_surplus(second, first) else (second, first)
