"""The arithmetic of strengths in logits, which the fit and the pairing share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def win_chances(leads: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(leads / 2)) / 2
    return chances


def laplacian(weights: Floats) -> Floats:
    totals: Floats = weights.sum(axis=1)
    return np.diag(totals) - weights
