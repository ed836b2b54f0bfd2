"""A second opinion, character by character, on where an instruction's values stand."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from leitai.webnav.planner.encoder import Encoder
from leitai.webnav.planner.features import Part, steps
from leitai.webnav.planner.glyphs import Echoes, glyphs_of
from leitai.webnav.planner.runtime import load_session
from leitai.webnav.planner.sentence import Sentence

TAGGER_FILE = Path(__file__).parent / "data" / "tagger.onnx"
ALPHABET_KEY = "alphabet"

OUTSIDE, TYPED, CHOSEN, TAGS = 0, 1, 5, 9
"""A character of a value has the tag `TYPED` or `CHOSEN`, plus `OPENS` and `CLOSES` if it does."""
CLOSES, OPENS = 1, 2

_CHANCES = (0.003, 0.03, 0.15, 0.5, 0.85, 0.97, 0.997)
_LIKELY = 0.15
_SHARES = (0.03, 0.2, 0.5, 0.8, 0.97)


class Tagger:
    def __init__(self, general: Encoder, path: Path = TAGGER_FILE) -> None:
        self._general, self._session = general, load_session(path)
        alphabet = self._session.get_modelmeta().custom_metadata_map[ALPHABET_KEY]
        self._alphabet = {character: row for row, character in enumerate(alphabet, 1)}

    def chances(self, text: str, echoes: Echoes) -> NDArray[np.float64]:
        """For each character of a folded text, the probability of each tag."""
        glyphs, words = glyphs_of(text, echoes, self._alphabet, self._general)
        [[logarithms]] = self._session.run(None, {"glyphs": glyphs[None], "words": words[None]})
        return np.exp(np.asarray(logarithms, np.float64))


def likely_cuts(chances: NDArray[np.float64]) -> list[int]:
    """Where a value may well start or end, which the segmenter may take for the middle of a word."""
    inside = chances[:, TYPED:CHOSEN] + chances[:, CHOSEN:]
    opens, closes = (inside[:, edge] + inside[:, OPENS + CLOSES] >= _LIKELY for edge in (OPENS, CLOSES))
    return [*np.flatnonzero(opens).tolist(), *(np.flatnonzero(closes) + 1).tolist()]


class Tags:
    """What the tagger thinks of each token and cut, as features."""

    def __init__(self, sentence: Sentence, chances: NDArray[np.float64]) -> None:
        self._cuts = sentence.cuts
        typed = chances[:, TYPED:CHOSEN]
        inside = typed + chances[:, CHOSEN:]
        self._inside, self._typed = (np.r_[0, part.sum(axis=1).cumsum()].tolist() for part in (inside, typed))
        self._opens = (inside[:, OPENS] + inside[:, OPENS + CLOSES]).tolist()
        self._closes = (inside[:, CLOSES] + inside[:, OPENS + CLOSES]).tolist()

    def chance(self, start: int, end: int) -> float:
        """Roughly how likely some tokens are to be exactly one value."""
        first, last = self._cuts[start], self._cuts[end]
        ends = self._opens[first] * self._closes[last - 1]
        return float(ends and ends * (1 - self._broken(first, last)))

    def _broken(self, first: int, last: int) -> float:
        return float(max([*self._closes[first : last - 1], *self._opens[first + 1 : last]], default=0))

    def span(self, name: str, start: int, end: int) -> Part:
        first, last = self._cuts[start], self._cuts[end]
        inside = self._inside[last] - self._inside[first]
        typed = (self._typed[last] - self._typed[first]) / max(inside, _CHANCES[0])
        return (
            *steps(f"{name}.inside", inside / (last - first), _CHANCES),
            *steps(f"{name}.typed", typed, _SHARES),
            *steps(f"{name}.broken", self._broken(first, last), _CHANCES),
            *steps(f"{name}.opens", self._opens[first], _CHANCES),
            *steps(f"{name}.closes", self._closes[last - 1], _CHANCES),
        )
