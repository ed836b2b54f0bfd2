"""The Bradley-Terry fit: the ratings that best explain a set of games, whatever their order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from leitai.ranking.elo import POINTS_PER_LOGIT, START_RATING, Played
from leitai.ranking.gaps import evidence_of, sharpened
from leitai.ranking.logits import Floats, laplacian, win_chances

# The deviation of the normal prior on ratings. It keeps an unbeaten entry's rating finite.
PRIOR_POINTS = 350.0
CONFIDENCE = 0.95
TOLERANCE_LOGITS = 1e-9
MOST_ITERATIONS = 200
# Newton's method can overshoot where the likelihood is nearly flat.
LONGEST_STEP_LOGITS = 1.0


@dataclass(frozen=True, slots=True)
class Standing:
    entry: str
    rating: float
    interval: tuple[float, float]
    games: int


@dataclass(frozen=True)
class Fit:
    """Strengths in logits about the field's mean, with their covariance, in the order of `entries`."""

    entries: tuple[str, ...]
    strengths: Floats
    covariance: Floats
    meetings: Floats  # [i, j] is the number of games between i and j

    @property
    def margins(self) -> Floats:
        """Half the width of each rating's interval, in points."""
        deviations: Floats = np.sqrt(np.diag(self.covariance).clip(min=0))
        return NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * POINTS_PER_LOGIT * deviations

    def standings(self) -> list[Standing]:
        """Best first, on Elo's scale. Entries with equal ratings keep their order."""
        ratings = (START_RATING + POINTS_PER_LOGIT * self.strengths).round(6).tolist()
        columns = zip(self.entries, ratings, self.margins.tolist(), self.meetings.sum(axis=1), strict=True)
        rows = [
            Standing(entry, rating, (rating - margin, rating + margin), round(games))
            for entry, rating, margin, games in columns
        ]
        return sorted(rows, key=lambda row: -row.rating)


def fit(entries: Sequence[str], games: Sequence[Played], prior_points: float = PRIOR_POINTS) -> Fit:
    """The most probable strengths. A draw is half a win each, and games of other entries are left out.

    Where games have gaps in their scores, those then sharpen the fit, within its intervals.
    """
    wins = _wins(entries, games)
    meetings = wins + wins.T
    prior = np.eye(len(entries)) * (POINTS_PER_LOGIT / prior_points) ** 2
    strengths = np.zeros(len(entries))
    for _ in range(MOST_ITERATIONS):
        chances = win_chances(strengths[:, None] - strengths)
        gradient = (wins - meetings * chances).sum(axis=1) - prior @ strengths
        information = laplacian(meetings * chances * chances.T) + prior
        step = np.linalg.solve(information, gradient)
        length = np.abs(step).max(initial=0)
        if length < TOLERANCE_LOGITS:
            break
        strengths += step * min(1, LONGEST_STEP_LOGITS / length)
    # Games say nothing of the field's mean, so its uncertainty belongs in nobody's interval.
    centring = np.eye(len(entries)) - 1 / max(len(entries), 1)
    covariance = centring @ np.linalg.inv(information) @ centring
    if evidence := evidence_of(entries, games, strengths):
        narrower = centring @ np.linalg.inv(information + evidence.information) @ centring
        strengths, covariance = sharpened(strengths, covariance, narrower, evidence.pull), narrower
    return Fit(tuple(entries), strengths, covariance, meetings)


def _wins(entries: Sequence[str], games: Iterable[Played]) -> Floats:
    """[i, j] is the score of i against j."""
    index = {entry: place for place, entry in enumerate(entries)}
    wins = np.zeros((len(entries), len(entries)))
    for game in games:
        if game.home in index and game.away in index and game.home != game.away:
            wins[index[game.home], index[game.away]] += game.home_score
            wins[index[game.away], index[game.home]] += 1 - game.home_score
    return wins
