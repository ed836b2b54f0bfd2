"""Candidates' features as sparse matrices, and a scorer that is linear in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.features import Part


@dataclass(frozen=True)
class Encoded:
    """Candidates by parts, and parts by features. Their product would be some twenty times larger."""

    candidates: csr_array
    parts: csr_array

    def times(self, weights: Floats) -> Floats:
        """For each candidate, the sum of its features' rows of `weights`."""
        sums: Floats = self.candidates @ (self.parts @ weights)
        return sums

    def widen(self, features: int) -> None:
        """Make room for the features that were numbered later."""
        self.parts.resize((self.parts.shape[0], features))


def encode(described: Sequence[Sequence[Part]], rows: dict[str, int], *, grow: bool = False) -> Encoded:
    """Number the features of candidates. An unknown one is left out, unless `rows` may grow."""
    parts: dict[Part, int] = {}
    candidates = [[parts.setdefault(part, len(parts)) for part in own] for own in described]
    if grow:
        features = [[rows.setdefault(feature, len(rows)) for feature in part] for part in parts]
    else:
        features = [[rows[feature] for feature in part if feature in rows] for part in parts]
    return Encoded(_incidence(candidates, len(parts)), _incidence(features, len(rows)))


def _incidence(rows: Sequence[Sequence[int]], width: int) -> csr_array:
    offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.fromiter(chain.from_iterable(rows), dtype=np.int32, count=offsets[-1])
    return csr_array((np.ones(len(columns), dtype=np.float32), columns, offsets), shape=(len(rows), width))


@dataclass(frozen=True)
class Scorer:
    """Gives a candidate the sum of its features' weights."""

    rows: dict[str, int]
    weights: Floats

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "Scorer":
        return cls({name: row for row, name in enumerate(weights)}, np.array([*weights.values()], np.float32))

    def score(self, described: Sequence[Sequence[Part]]) -> Floats:
        return encode(described, self.rows).times(self.weights)
