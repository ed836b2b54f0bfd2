"""The mean F1 over the classes that occur in the answers or the predictions."""

from dataclasses import dataclass

import numpy as np

from leitai.metrics.arrays import Floats, Integers


@dataclass(frozen=True)
class Outcomes:
    true: Integers
    predicted: Integers  # the predicted class, plus `classes` where it is right
    classes: int


def statistics(answer: Integers, prediction: Integers) -> Outcomes:
    """Classes are numbered from 0."""
    classes = int(max(answer.max(), prediction.max())) + 1
    return Outcomes(answer, prediction + classes * (answer == prediction), classes)


def reduce(outcomes: Outcomes, weights: Floats) -> float:
    wrong, right = np.bincount(outcomes.predicted, weights, 2 * outcomes.classes).reshape(2, -1)
    mentions = np.bincount(outcomes.true, weights, outcomes.classes) + wrong + right
    present = mentions > 0
    return float(np.mean(2 * right[present] / mentions[present])) if present.any() else 0.0
