"""Elo: a rating that moves after every game, for a ladder's live figures and charts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

START_RATING = 1500.0
K_FACTOR = 32.0
# A lead of 400 points means odds of ten to one.
POINTS_PER_LOGIT = 400 / math.log(10)


@dataclass(frozen=True, slots=True)
class Played:
    """A finished game. `home_score` is 1 for a home win, 0.5 for a draw and 0 for an away win."""

    home: str
    away: str
    home_score: float
    gap: float = 0  # the winner's points less the loser's; 0 for a draw, a forfeit or a game without points


def expected_score(rating: float, opponent: float) -> float:
    return (1 + math.tanh((rating - opponent) / POINTS_PER_LOGIT / 2)) / 2


def after_game(home: float, away: float, home_score: float, k: float = K_FACTOR) -> tuple[float, float]:
    """Both ratings after one game. What one side gains, the other loses."""
    change = k * (home_score - expected_score(home, away))
    return home + change, away - change


def histories(games: Iterable[Played], k: float = K_FACTOR) -> dict[str, list[float]]:
    """Each entry's rating at the start and after each of its games, so that the last is its present one."""
    ratings: dict[str, list[float]] = {}
    for game in games:
        home = ratings.setdefault(game.home, [START_RATING])
        away = ratings.setdefault(game.away, [START_RATING])
        new_home, new_away = after_game(home[-1], away[-1], game.home_score, k)
        home.append(new_home)
        away.append(new_away)
    return ratings
