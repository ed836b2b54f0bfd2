"""What the gaps in final scores add to a fit of who won: the stronger side also wins by more.

A ladder's own games show how fast the gap grows with the winner's lead in strength. An entry whose wins are
wider than that, and whose losses narrower, is then probably stronger than its record. Where gaps do not grow
with strength, or a game has none, they change nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from leitai.ranking.elo import POINTS_PER_LOGIT, Played
from leitai.ranking.logits import Floats, laplacian, win_chances

# A larger gap counts as this many times the usual one, so that a rout is only a clear win.
WIDEST_GAP = 2.5
# How far an entry's gaps may stray from its strength by its style of play, as a deviation in rating points.
# It caps what gaps can tell, so wins count for ever more as games are played. Measured in basketball.
STYLE_POINTS = 30.0
# What a gap tells when scores are normal, against 0.25 for the win. No game is trusted for more.
MOST_INFORMATION = 0.15
# Gaps move a strength by at most this many deviations of their usual effect. That keeps it within the
# 95% interval of the wins alone, whatever an entry does to its scores.
LONGEST_SHIFT = 1.95
LEAST_SPREAD = 1e-9


@dataclass(frozen=True)
class Evidence:
    """The gaps' log-likelihood around the strengths that the wins give: its slope and its curvature."""

    pull: Floats
    information: Floats


def evidence_of(entries: Sequence[str], games: Iterable[Played], strengths: Floats) -> Evidence | None:
    size, rows = len(entries), _decided(entries, games)
    if not len(rows) or np.ptp(rows[:, 2]) == 0:
        return None
    winners, losers = rows[:, :2].astype(np.intp).T
    leads = strengths[winners] - strengths[losers]
    # A foregone game counts for little, so running up the score on the weak gains nothing.
    weights = 4 * win_chances(leads) * win_chances(-leads)
    gaps = np.minimum(rows[:, 2], WIDEST_GAP * np.average(rows[:, 2], weights=weights))
    leads, gaps = (values - np.average(values, weights=weights) for values in (leads, gaps))
    spread, growth = weights @ leads**2, weights @ (leads * gaps)
    if spread < LEAST_SPREAD or growth <= 0:
        return None
    slope = growth / spread
    surprises = gaps - slope * leads
    noise = np.average(surprises**2, weights=weights)
    # James and Stein's shrinkage: a slope that chance could have given is none.
    slope -= noise / spread / slope
    if slope <= 0:
        return None
    noise = max(noise, slope**2 / MOST_INFORMATION)

    def by_entry(values: Floats) -> Floats:
        won, lost = (np.bincount(side, weights * values, size) for side in (winners, losers))
        return (won - lost).astype(float)

    beaten = np.bincount(winners * size + losers, weights, size * size).reshape(size, size).astype(float)
    # The line's height and slope came from these same games, so what they explain is no evidence.
    line = np.array([by_entry(np.ones(len(leads))) / weights.sum() ** 0.5, by_entry(leads) / spread**0.5])
    information = slope**2 / noise * (laplacian(beaten + beaten.T) - line.T @ line)
    blur = np.linalg.inv(np.eye(size) + (STYLE_POINTS / POINTS_PER_LOGIT) ** 2 * information)
    return Evidence(blur @ (slope / noise * by_entry(surprises)), blur @ information)


def sharpened(strengths: Floats, before: Floats, after: Floats, pull: Floats) -> Floats:
    """`before` and `after` are the covariances of the strengths without the gaps and with them."""
    longest = LONGEST_SHIFT * np.sqrt(np.diag(before - after).clip(min=0))
    shifts: Floats = (after @ pull).clip(-longest, longest)
    return strengths + shifts


def _decided(entries: Sequence[str], games: Iterable[Played]) -> Floats:
    """Each game's winner, loser and gap. They are sorted, so that not even rounding follows their order."""
    index = {entry: place for place, entry in enumerate(entries)}
    found = [
        (index[game.home], index[game.away], game.gap)
        if game.home_score == 1
        else (index[game.away], index[game.home], game.gap)
        for game in games
        if game.gap and game.home in index and game.away in index and game.home != game.away
    ]
    rows = np.array(found, dtype=float).reshape(-1, 3)
    return rows[np.lexsort(rows.T)]
