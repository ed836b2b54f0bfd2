"""Splits, bootstrap intervals and paired comparisons, as weights that any metric's `reduce` accepts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float64]
Integers = NDArray[np.intp]

CONFIDENCE = 0.95
# A split may grow by this share of its size, or by one sample, to hold the classes that rounding left out.
RARE_CLASS_ALLOWANCE = 0.05
# A class of one sample never varies when it is resampled alone, so smaller classes are resampled together.
SMALL_CLASS_SAMPLES = 20
# In a class this large, a sample's count in a resample is all but Poisson(1), which is quicker to draw.
LARGE_CLASS_SAMPLES = 2_000
POISSON_BY_BYTE = np.repeat(np.arange(6.0), [94, 94, 47, 16, 4, 1])


def _classes(samples: int, strata: NDArray[Any] | None) -> NDArray[np.unsignedinteger]:
    """Numbered in the narrowest type with room for one more, which NumPy also sorts several times as fast."""
    if strata is None:
        return np.zeros(samples, np.uint8)
    names = np.unique(strata)
    return np.searchsorted(names, strata).astype(np.min_scalar_type(len(names)))


def _apportion(sizes: Integers, fraction: float, lots: NDArray[np.uint64]) -> Integers:
    """Each class's share, rounded up or down: up first for a share below one, then by largest remainder."""
    total = max(1, round(fraction * int(sizes.sum())))
    shares = fraction * sizes
    counts: Integers = np.floor(shares + 1e-9).astype(np.intp)
    turns = np.lexsort((lots, counts - shares, counts > 0))
    counts[turns[: total - counts.sum()]] += 1
    left_out = counts == 0
    if len(sizes) <= total and left_out.sum() <= max(1, RARE_CLASS_ALLOWANCE * total):
        counts[left_out] = 1
    return counts


def split_weights(samples: int, strata: NDArray[Any] | None, fraction: float, seed: int) -> Weights:
    """Weights of 1 on `fraction` of each class, and on at least one sample. The others are 0."""
    if not samples:
        return np.zeros(0)
    classes = _classes(samples, strata)
    sizes = np.bincount(classes)
    # NumPy promises to keep this raw stream, unlike a Generator's, so an upgrade never moves a split.
    bits = np.random.PCG64(seed)
    order = np.argsort(bits.random_raw(samples)).astype(np.min_scalar_type(samples))
    order = order[np.argsort(classes[order], kind="stable")]
    counts = _apportion(sizes, fraction, bits.random_raw(len(sizes)))
    taken_then_left = np.column_stack([counts, sizes - counts]).ravel()
    weights = np.zeros(samples)
    weights[order[np.repeat(np.tile([True, False], len(sizes)), taken_then_left)]] = 1
    return weights


def resample_weights(
    weights: Weights, strata: NDArray[Any] | None, count: int, seed: int
) -> Iterator[Weights]:
    """`count` bootstrap resamples of the samples whose weight is not 0, drawn class by class."""
    members = np.flatnonzero(weights)
    classes = _classes(len(members), None if strata is None else strata[members])
    classes = np.where(np.bincount(classes)[classes] < SMALL_CLASS_SAMPLES, 0, classes + 1)
    large = np.bincount(classes)[classes] >= LARGE_CLASS_SAMPLES
    in_large_class = np.zeros(len(weights), np.uint8)
    in_large_class[members[large]] = 1

    pool = members[~large][np.argsort(classes[~large], kind="stable")]
    sizes = np.bincount(classes[~large])
    starts, spans = np.repeat(np.cumsum(sizes) - sizes, sizes), np.repeat(sizes, sizes)

    random = np.random.default_rng([seed, len(members)])
    for _ in range(count):
        if large.any():
            # Byte 0 stands for a count of 0.
            lots = np.frombuffer(random.bytes(len(weights)), np.uint8) * in_large_class
            resample = POISSON_BY_BYTE.take(lots)
        else:
            resample = np.zeros(len(weights))
        drawn = starts + (random.random(len(pool)) * spans).astype(np.intp)
        resample[pool] = np.bincount(drawn, minlength=len(pool))
        yield resample


def interval(replicates: Sequence[float] | NDArray[np.float64]) -> tuple[float, float]:
    """The 95% percentile interval of a score, from its value under each resample."""
    tail = (1 - CONFIDENCE) / 2
    # np.quantile's "weibull" method, without the overhead that a board of thousands would feel.
    ordered = np.sort(replicates)
    places = np.array([tail, 1 - tail]) * (len(ordered) + 1) - 1
    low, high = np.interp(places, np.arange(len(ordered)), ordered)
    return float(low), float(high)


@dataclass(frozen=True)
class Comparison:
    """How one submission's score differs from another's on the same samples."""

    difference: float  # first minus second, averaged over the resamples
    interval: tuple[float, float]
    p_value: float  # two-sided

    @property
    def significant(self) -> bool:
        return self.p_value <= 1 - CONFIDENCE


def compare(first: Sequence[float], second: Sequence[float]) -> Comparison:
    """The paired bootstrap test. Both lists must come from the same resamples, in the same order."""
    if len(first) != len(second) or not len(first):
        raise ValueError("A paired test needs two equally long lists of replicates, and neither empty.")
    differences = np.subtract(first, second)
    return Comparison(float(differences.mean()), interval(differences), paired_p_value(differences))


def paired_p_value(differences: NDArray[np.floating]) -> float:
    """Two-sided, from the difference between two scores under each resample."""
    minority = min(np.count_nonzero(differences <= 0), np.count_nonzero(differences >= 0))
    return min(1.0, 2 * (int(minority) + 1) / (len(differences) + 1))
