"""The root of the mean squared error."""

import math

from leitai.metrics.arrays import Floats, weighted_mean


def statistics(answer: Floats, prediction: Floats) -> Floats:
    errors = prediction - answer
    errors *= errors
    return errors


def reduce(squared_errors: Floats, weights: Floats) -> float:
    return math.sqrt(weighted_mean(squared_errors, weights))
