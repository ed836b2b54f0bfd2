"""Which game tells the most: the one that most lowers the expected squared error of everybody's rank.

That error is what Spearman's correlation measures. It favours close games, between entries whose ratings are
uncertain, in the crowded parts of the table.
"""

import numpy as np

from leitai.ranking.bradley_terry import Fit
from leitai.ranking.logits import Floats, laplacian, win_chances

# Keeps the lead of an entry over itself from dividing by zero.
LEAST_VARIANCE = 1e-12


def _of_differences(matrix: Floats) -> Floats:
    """[i, j] is the quadratic form of `matrix` at e_i - e_j: for a covariance, the variance of i's lead."""
    diagonal = np.diag(matrix)
    return diagonal[:, None] + diagonal - 2 * matrix


class Outlook:
    """What is known of the ratings, counting games that have been arranged but not yet played.

    A game narrows the covariance by about the same amount whoever wins it, so many can be arranged at once.
    """

    def __init__(self, fit: Fit) -> None:
        leads = fit.strengths[:, None] - fit.strengths
        variances = _of_differences(fit.covariance).clip(min=LEAST_VARIANCE)
        # MacKay's approximation to a logistic curve averaged over a normal belief.
        flattening = 1 / np.sqrt(1 + np.pi * variances / 8)
        chances = win_chances(leads * flattening)
        # A rank counts the entries ahead, so it moves with strength as fast as neighbours lie close.
        closeness = np.exp(-(leads**2) / (2 * variances)) / np.sqrt(variances)
        np.fill_diagonal(closeness, 0)
        rank_slopes = laplacian(closeness)
        self._information = chances * (1 - chances) * flattening
        self._covariance = fit.covariance.copy()
        self._rank_covariance = rank_slopes @ fit.covariance
        self._influence = self._rank_covariance.T @ self._rank_covariance

    def gains(self) -> Floats:
        """[i, j] is how much one game between i and j would lower the summed variance of all ranks."""
        surprise: Floats = 1 + self._information * _of_differences(self._covariance)
        gains: Floats = _of_differences(self._influence) * self._information / surprise
        return gains

    def arrange(self, first: int, second: int) -> None:
        """Count one more game as if it had been played: a rank-one update of each matrix."""
        shift = self._covariance[first] - self._covariance[second]
        information = self._information[first, second]
        scale = np.sqrt(information / (1 + information * (shift[first] - shift[second])))
        shift *= scale
        rank_shift = scale * (self._rank_covariance[:, first] - self._rank_covariance[:, second])
        cross = rank_shift @ self._rank_covariance
        self._covariance -= np.outer(shift, shift)
        self._rank_covariance -= np.outer(rank_shift, shift)
        self._influence += np.outer(shift, shift * (rank_shift @ rank_shift) - cross) - np.outer(cross, shift)
