"""Turns a scorer's measurement into the whole-set and public scores, with their tiers and replicates."""

import math

import numpy as np

from leitai.judge.catalogue import runs
from leitai.judge.problem import Dataset, Problem
from leitai.judge.result import Result
from leitai.judge.scorer import Measurement, Weights
from leitai.judge.verdict import JudgementError, Tier
from leitai.ranking.intervals import resample_weights, split_weights


def grade(dataset: Dataset, measurement: Measurement, resamples: int) -> Result:
    problem = dataset.problem
    whole = np.ones(measurement.samples)
    public = _public_part(dataset, measurement)
    values = _values(measurement, whole)
    public_values = values if public is None else _values(measurement, public)
    score, public_score = problem.scorer.score(values), problem.scorer.score(public_values)
    replicates = _replicates(problem, measurement, whole, resamples)
    return Result(
        runs.SCORED,
        score=score,
        public_score=public_score,
        tier=_tier(problem, score),
        public_tier=_tier(problem, public_score),
        metrics=values,
        public_metrics={
            name: value for name, value in public_values.items() if name not in problem.scorer.withheld
        },
        replicates=replicates,
        public_replicates=replicates
        if public is None
        else _replicates(problem, measurement, public, resamples),
        parts=measurement.parts,
        charts=measurement.charts,
    )


def _public_part(dataset: Dataset, measurement: Measurement) -> Weights | None:
    fraction = dataset.problem.settings.public_fraction
    if fraction is None or fraction == 1 or not dataset.hidden:
        return None
    if not measurement.samples:
        raise JudgementError(
            runs.BAD_SCORER,
            "It gives only totals, which cannot be split. Return lists, or drop public_fraction.",
        )
    return split_weights(measurement.samples, measurement.strata, fraction, dataset.problem.seed)


def _values(measurement: Measurement, weights: Weights) -> dict[str, float]:
    values = {name: float(value) for name, value in measurement.reduce(weights).items()}
    for name, value in values.items():
        if not math.isfinite(value):
            raise JudgementError(runs.BAD_SCORER, f"It gave {value} for {name}.")
    return values


def _tier(problem: Problem, score: float) -> Tier | None:
    return problem.settings.tiers.of(score) if problem.scorer.percentage else None


def _replicates(problem: Problem, measurement: Measurement, part: Weights, count: int) -> tuple[float, ...]:
    if not count or not measurement.samples:
        return ()
    draws = resample_weights(part, measurement.strata, count, problem.seed)
    return tuple(float(problem.scorer.score(measurement.reduce(weights))) for weights in draws)
