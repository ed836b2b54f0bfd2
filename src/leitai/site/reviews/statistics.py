"""Points, their intervals and reviewers' agreement, from a table of choices.

The table has a row for each game and a column for each reviewer: 1 for a choice of the home side, 0 for the
away side, and NaN for none.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leitai.ranking.intervals import interval

Floats = NDArray[np.float64]

RESAMPLES = 999
DECIMALS = 6  # so that equal totals tie, whatever the order of their sums


@dataclass(frozen=True)
class Total:
    points: float
    interval: tuple[float, float]


def totals(choices: Floats, sides: NDArray[np.intp], forfeits: Floats, candidates: int) -> list[Total]:
    """`sides` and `forfeits` have a row for each game: who played, and 1 for a side that forfeited.

    Every game is worth a point per reviewer, shared as the choices on it are. So nobody loses points because
    a reviewer had to pass over their game. A forfeit gives all of them to the opponent.
    """
    panel = max(1, int(np.isfinite(choices).any(axis=0).sum()))
    plays = np.stack([sides[:, side, None] == np.arange(candidates) for side in (0, 1)]).astype(float)
    plays *= np.expand_dims(np.isfinite(choices).any(axis=1) | forfeits.any(axis=1), 1)
    games = plays.sum(axis=(0, 1))

    def points(by_game: Floats, by_reviewer: Floats) -> Floats:
        cast = by_reviewer @ np.isfinite(choices).T
        home = np.divide(by_reviewer @ np.nan_to_num(choices).T, cast, np.zeros_like(cast), where=cast > 0)
        shares = np.where(forfeits.any(axis=1), 1 - forfeits.T[:, None], [home, 1 - home])
        won, played = (shares * by_game @ plays).sum(axis=0), by_game @ plays.sum(axis=0)
        result: Floats = panel * games * np.divide(won, played, np.zeros_like(won), where=played > 0)
        return result.round(DECIMALS)

    # Games and reviewers are both samples. The Bayesian bootstrap's weights never leave a game unjudged.
    random = np.random.default_rng(0)
    resampled = points(*(random.exponential(size=(RESAMPLES, count)) for count in choices.shape))
    exact = points(*(np.ones((1, count)) for count in choices.shape))[0].tolist()
    ends = [interval(column) for column in resampled.T]
    return [Total(one, (min(low, one), max(high, one))) for one, (low, high) in zip(exact, ends, strict=True)]


@dataclass(frozen=True)
class Agreement:
    """Over all pairs of choices on the same game, the share that name the same side."""

    overall: float | None
    by_reviewer: list[float | None]

    @property
    def kappa(self) -> float | None:
        """0 by chance and 1 for unanimity. Sides are shuffled, so chance is one half."""
        return None if self.overall is None else 2 * self.overall - 1


def agreement(choices: Floats) -> Agreement:
    for_home, for_away = choices == 1, choices == 0
    homes, aways = for_home.sum(axis=1), for_away.sum(axis=1)
    alike = (homes - 1) @ for_home + (aways - 1) @ for_away
    pairs = (homes + aways - 1) @ (for_home | for_away)
    by_reviewer = [float(same / count) if count else None for same, count in zip(alike, pairs, strict=True)]
    return Agreement(float(alike.sum() / pairs.sum()) if pairs.any() else None, by_reviewer)
