"""How alike each short stretch of an instruction is to each name, in letters and in meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from leitai.webnav.planner.encoder import Encoder, Floats
from leitai.webnav.planner.lexicon import gist
from leitai.webnav.planner.names import Name

# A shortened name counts for less than the whole, and a synonym for less than the word itself.
_TRUST = {"core": 0.9, "stem": 0.93, "part": 0.95, "bare": 0.98}
_SYNONYM_TRUST = 0.94
_SHARE_OF_MEANING = 0.3


class Texts:
    """Folded texts, with what comparing them takes."""

    def __init__(self, texts: Sequence[str], encoder: Encoder) -> None:
        self.texts = texts
        self.gists = [gist(text) for text in texts]
        self.vectors = encoder.embed(texts)
        self.lengths = np.array([len(text) for text in texts], dtype=np.float32)
        self.gist_lengths = np.array([max(len(text), 1) for text in self.gists], dtype=np.float32)


class Names(Texts):
    """The names of several owners in one list. `owners` gives each name's owner."""

    def __init__(self, owned: Sequence[Sequence[Name]], encoder: Encoder) -> None:
        names = [name for own in owned for name in own]
        super().__init__([name.text for name in names], encoder)
        self.kinds = [name.kind for name in names]
        self.owners = [owner for owner, own in enumerate(owned) for _ in own]
        self.trust = np.array([_TRUST.get(kind, 1) for kind in self.kinds], dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Match:
    """One stretch against one name. All but `evidence` run from 0 to 1."""

    name: str
    kind: str
    strength: float
    evidence: float
    """The strength, raised for a long match, which is less likely to be chance."""
    letters: float
    gist: float
    said: float
    """How much of the stretch is in the name."""
    named: float
    """How much of the name is in the stretch."""
    meaning: float


class Likeness:
    """Arrays of stretches by names."""

    def __init__(self, stretches: Texts, names: Names) -> None:
        self._stretches, self._names = stretches, names
        letters = _shared(stretches.texts, names.texts)
        self._shared = _shared(stretches.gists, names.gists)
        self._letters = 2 * letters / np.add.outer(stretches.lengths, names.lengths)
        self._gist = 2 * self._shared / np.add.outer(stretches.gist_lengths, names.gist_lengths)
        self._meaning = np.maximum(stretches.vectors @ names.vectors.T, 0)
        spelling = np.maximum(self._letters, _SYNONYM_TRUST * self._gist)
        # Meaning can only add: a code has no vector, and is no worse a match for that.
        meaning = np.maximum(self._meaning, spelling**2)
        blend = (1 - _SHARE_OF_MEANING) * spelling + _SHARE_OF_MEANING * meaning
        self.strength: Floats = names.trust * np.maximum(blend, 0.7 * self._meaning)
        self.evidence: Floats = self.strength**2 * (1 + 0.4 * np.log1p(np.maximum(letters, self._shared)))

    def match(self, stretch: int, name: int) -> Match:
        shared = self._shared.item(stretch, name)
        return Match(
            self._names.texts[name],
            self._names.kinds[name],
            self.strength.item(stretch, name),
            self.evidence.item(stretch, name),
            self._letters.item(stretch, name),
            self._gist.item(stretch, name),
            shared / self._stretches.gist_lengths.item(stretch),
            shared / self._names.gist_lengths.item(name),
            self._meaning.item(stretch, name),
        )


def _shared(first: Sequence[str], second: Sequence[str]) -> Floats:
    """The length of the longest common subsequence of each pair."""
    return np.asarray(cdist(first, second, scorer=LCSseq.similarity), dtype=np.float32)
