"""The learned scorer: a network with one hidden layer over the features of a candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.features import Part

SCORER_FILE = Path(__file__).parent / "data" / "scorer.npz"


@dataclass(frozen=True)
class Encoded:
    """Candidates by parts, and parts by features. Their product would be some twenty times larger."""

    candidates: csr_array
    parts: csr_array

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
    rows: dict[str, int]
    weights: Floats
    """For each feature: what it adds to the score, and then what it adds to each hidden unit."""
    outputs: Floats
    """What each hidden unit adds to the score. With none, the scorer is linear."""

    def score(self, described: Sequence[Sequence[Part]]) -> Floats:
        return self.forward(encode(described, self.rows))[0]

    def forward(self, encoded: Encoded) -> tuple[Floats, Floats]:
        """The scores, and the hidden units."""
        sums = encoded.candidates @ (encoded.parts @ self.weights)
        hidden = np.maximum(sums[:, 1:], 0)
        return sums[:, 0] + hidden @ self.outputs, hidden

    def save(self, path: Path) -> None:
        features = np.array(list(self.rows))
        np.savez_compressed(
            path, features=features, weights=self.weights.astype(np.float16), outputs=self.outputs
        )

    @classmethod
    def load(cls, path: Path = SCORER_FILE) -> "Scorer":
        with np.load(path, allow_pickle=False) as stored:
            rows = {feature: row for row, feature in enumerate(stored["features"].tolist())}
            return cls(rows, stored["weights"].astype(np.float32), stored["outputs"])
