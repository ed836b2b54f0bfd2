"""The shipped scorer: it reads the instruction both ways, and then weighs each candidate's features."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.proposals import Candidate, spans_of
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.runtime import load_session
from leitai.webnav.planner.scorer import encode

NETWORK_FILE = Path(__file__).parent / "data" / "network.onnx"
WEIGHT_STEP = 1 / 128


class Network:
    def __init__(self, path: Path = NETWORK_FILE) -> None:
        """The features' own weights lie beside the file, since SciPy sums sparse rows faster than ONNX."""
        with np.load(path.with_suffix(".npz"), allow_pickle=False) as stored:
            self.rows = {feature: row for row, feature in enumerate(stored["features"].tolist())}
            self._weights = stored["steps"] * np.float32(WEIGHT_STEP)
        self._session = load_session(path)

    def score(self, reading: Reading, candidates: Sequence[Candidate]) -> Floats:
        """The candidates are as `propose` gives them, with the fillers first."""
        if not candidates:
            return np.zeros(0, np.float32)
        sums = encode([candidate.parts for candidate in candidates], self.rows).times(self._weights)
        starts, ends = spans_of(candidates).astype(np.int64)
        inputs = {"sums": sums, "words": word_vectors(reading)[None], "firsts": starts, "lasts": ends - 1}
        scores: Floats = self._session.run(None, inputs)[0]
        return scores


def word_vectors(reading: Reading) -> Floats:
    return reading.form.knowledge.general.embed([token.text for token in reading.sentence.tokens])
