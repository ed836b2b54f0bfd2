"""Fit a linear scorer as a semi-Markov conditional random field over the candidates of each instruction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_triangular

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.scorer import Encoded, Scorer

_LARGEST_EXPONENT, _LARGEST_SUM = 30, 400


@dataclass(frozen=True)
class Lesson:
    """The candidates of one instruction, and the right path through them."""

    encoded: Encoded
    spans: NDArray[np.int16]
    right: NDArray[np.intp]
    offsets: Floats
    """Scores from the shipped network, to which the new scorer adds."""


def path_through(spans: NDArray[np.int16], values: Sequence[int]) -> NDArray[np.intp]:
    """The candidates that are `values` and the fillers between them, from left to right."""
    starts, ends = spans
    covered = {token for index in values for token in range(starts[index], ends[index])}
    path = [*values, *(token for token in range(ends.max()) if token not in covered)]
    return np.array(sorted(path, key=lambda index: starts[index]))


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    batch: int
    dropout: float
    """The share of features hidden from each lesson, so that the scorer leans on none alone."""


def fit(rows: dict[str, int], lessons: Sequence[Lesson], schedule: Schedule) -> Scorer:
    """Run Adagrad, and return the mean weights of the epochs of the second half."""
    random = np.random.default_rng(0)
    weights, squares = np.zeros(len(rows), np.float32), np.full(len(rows), 0.1, np.float32)
    kept = []
    for lesson in lessons:
        lesson.encoded.widen(len(rows))
    for epoch in range(schedule.epochs):
        order = random.permutation(len(lessons))
        for first in range(0, len(order), schedule.batch):
            batch = order[first : first + schedule.batch]
            gradient = np.sum(
                [_gradient(weights, lessons[index], schedule, random) for index in batch], axis=0
            )
            squares += gradient**2
            weights -= schedule.rate * gradient / np.sqrt(squares)
        if epoch >= schedule.epochs // 2:
            kept.append(weights.copy())
    return Scorer(rows, np.mean(kept, axis=0))


def _gradient(weights: Floats, lesson: Lesson, schedule: Schedule, random: np.random.Generator) -> Floats:
    shown = ((random.random(len(weights)) >= schedule.dropout) / (1 - schedule.dropout)).astype(np.float32)
    scores = lesson.encoded.times(weights * shown) + lesson.offsets
    errors = errors_of(lesson.spans, scores, lesson.right)
    gradient: Floats = shown * (errors @ lesson.encoded.candidates @ lesson.encoded.parts)
    return gradient


def errors_of(spans: NDArray[np.int16], scores: Floats, path: NDArray[np.intp]) -> Floats:
    """Each candidate's probability over all paths, less 1 if it is on the right `path`."""
    starts, ends = spans
    cuts = int(ends.max()) + 1
    # Scores are taken relative to the right path, or a long instruction would overflow.
    level = np.interp(np.arange(cuts), [0, *ends[path]], [0, *np.cumsum(scores[path])])
    identity = np.eye(cuts)
    # Only where the right path is hopeless does the first limit overflow. The second cannot.
    for limit in (_LARGEST_EXPONENT, _LARGEST_SUM / cuts):
        odds = np.exp(np.minimum(scores + level[starts] - level[ends], limit))
        steps = np.bincount(starts.astype(np.intp) * cuts + ends, odds, cuts**2)
        system = identity - steps.reshape(cuts, cuts)
        forward = solve_triangular(system, identity[0], trans="T", check_finite=False)
        if forward[-1] < np.exp(_LARGEST_SUM):
            break
    backward = solve_triangular(system, identity[-1], check_finite=False)
    errors: Floats = (forward[starts] * odds * backward[ends] / forward[-1]).astype(np.float32)
    errors[path] -= 1
    return errors
