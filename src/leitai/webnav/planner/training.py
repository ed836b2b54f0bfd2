"""Fit a scorer as a semi-Markov conditional random field over the candidates of each instruction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_triangular

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.scorer import Encoded, Scorer

_LARGEST_EXPONENT = 30
_NEGLIGIBLE_GRADIENT = 1e-4
_INITIAL_SPREAD = 0.02


@dataclass(frozen=True)
class Lesson:
    """The candidates of one instruction, and the right path through them."""

    encoded: Encoded
    starts: NDArray[np.int16]
    ends: NDArray[np.int16]
    right: NDArray[np.intp]
    offsets: Floats | float = 0.0
    """Scores from an earlier scorer, to which the new one adds."""

    @classmethod
    def of(
        cls,
        spans: NDArray[np.int16],
        right: Sequence[int],
        encoded: Encoded,
        offsets: Floats | float = 0.0,
    ) -> "Lesson":
        """`right` lists the candidates that are values. Every other token is filler."""
        starts, ends = spans
        covered = {token for index in right for token in range(starts[index], ends[index])}
        path = [*right, *(token for token in range(ends.max()) if token not in covered)]
        return cls(encoded, starts, ends, np.array(sorted(path, key=lambda index: starts[index])), offsets)


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    batch: int
    dropout: float
    """The share of features hidden from each lesson, so that the scorer leans on none alone."""


def untrained(rows: dict[str, int], hidden: int, seed: int = 0) -> Scorer:
    random = np.random.default_rng(seed)
    weights = random.normal(0, _INITIAL_SPREAD, (len(rows), 1 + hidden)).astype(np.float32)
    weights[:, 0] = 0
    return Scorer(rows, weights, random.normal(0, 10 * _INITIAL_SPREAD, hidden).astype(np.float32))


def fit(scorer: Scorer, lessons: Sequence[Lesson], schedule: Schedule, seed: int = 0) -> Scorer:
    """Run Adagrad on a scorer in place, and return its mean over the epochs of the second half."""
    random, rows = np.random.default_rng(seed), scorer.rows
    parameters = (np.asarray(scorer.weights), np.asarray(scorer.outputs))
    squares = [np.full_like(parameter, 0.1) for parameter in parameters]
    kept = []
    for lesson in lessons:
        lesson.encoded.widen(len(rows))
    for epoch in range(schedule.epochs):
        order = random.permutation(len(lessons))
        for first in range(0, len(order), schedule.batch):
            batch = [
                _gradients(scorer, lessons[index], schedule, random)
                for index in order[first : first + schedule.batch]
            ]
            for parameter, square, gradients in zip(
                parameters, squares, zip(*batch, strict=True), strict=True
            ):
                gradient = sum(gradients[1:], gradients[0])
                square += gradient**2
                parameter -= schedule.rate * gradient / np.sqrt(square)
        if epoch >= schedule.epochs // 2:
            kept.append([parameter.copy() for parameter in parameters])
    return Scorer(rows, *(np.mean(copies, axis=0) for copies in zip(*kept, strict=True)))


def _gradients(
    scorer: Scorer, lesson: Lesson, schedule: Schedule, random: np.random.Generator
) -> tuple[Floats, Floats]:
    parts = lesson.encoded.parts.copy()
    shown = (random.random(parts.shape[1]) >= schedule.dropout) / np.float32(1 - schedule.dropout)
    parts.data = shown[parts.indices].astype(np.float32)
    scores, hidden = scorer.forward(Encoded(lesson.encoded.candidates, parts))
    scores += lesson.offsets
    errors = _marginals(lesson, scores)
    errors[lesson.right] -= 1
    wrong = np.flatnonzero(np.abs(errors) > _NEGLIGIBLE_GRADIENT)
    errors, hidden = errors[wrong], hidden[wrong]
    sums = errors[:, None] * np.hstack([np.ones((len(wrong), 1), np.float32), (hidden > 0) * scorer.outputs])
    return parts.T @ (lesson.encoded.candidates[wrong].T @ sums), errors @ hidden


def _marginals(lesson: Lesson, scores: Floats) -> Floats:
    """The probability of each candidate, by solving for the sums over all paths."""
    cuts = int(lesson.ends.max()) + 1
    # Scores are taken relative to the right path, or a long instruction would overflow.
    level = np.interp(np.arange(cuts), [0, *lesson.ends[lesson.right]], [0, *np.cumsum(scores[lesson.right])])
    odds = np.exp(np.minimum(scores + level[lesson.starts] - level[lesson.ends], _LARGEST_EXPONENT))
    edges = np.bincount(lesson.starts.astype(np.intp) * cuts + lesson.ends, odds, cuts * cuts).reshape(
        cuts, cuts
    )
    identity = np.eye(cuts)
    forward = solve_triangular(identity - edges, identity[0], trans="T", check_finite=False)
    backward = solve_triangular(identity - edges, identity[-1], check_finite=False)
    marginals: Floats = (forward[lesson.starts] * odds * backward[lesson.ends] / forward[-1]).astype(
        np.float32
    )
    return marginals
