"""How alike each short stretch of an instruction is to each name: by letters, meaning and phrasebook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from leitai.webnav.planner.encoder import Encoder, Floats
from leitai.webnav.planner.lexicon import gist
from leitai.webnav.planner.names import Name
from leitai.webnav.planner.phrasebook import Phrasebook

# A shortened name counts for less than the whole, and a synonym for less than the word itself.
_TRUST = {"own": 0.88, "core": 0.9, "stem": 0.93, "part": 0.95, "bare": 0.98}
NEARLY_THE_SAME = 0.85
_NAMES_PER_STRETCH = 24
_FAVOUR = 1.2
_SYNONYM_TRUST = 0.94
_SHARE_OF_MEANING = 0.3
_MEANING_ALONE = 0.8
# The strength of a phrasebook's least and most certain phrase.
_KNOWN, _FRAMED = (0.6, 0.95), (0.35, 0.65)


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

    def __init__(
        self,
        owned: Sequence[Sequence[Name]],
        encoder: Encoder,
        known: Phrasebook,
        frames: Phrasebook | None = None,
    ) -> None:
        names = [name for own in owned for name in own]
        super().__init__([name.text for name in names], encoder)
        self.book = known
        self.kinds = [name.kind for name in names]
        self.owners = [owner for owner, own in enumerate(owned) for _ in own]
        self.trust = np.array([_TRUST.get(kind, 1) for kind in self.kinds], dtype=np.float32)
        self.known = Rewordings(self.texts, known)
        self.frames = Rewordings(self.texts, frames) if frames else Rewordings((), known)


class Rewordings:
    """What a book has for some names."""

    def __init__(self, names: Sequence[str], book: Phrasebook) -> None:
        self._others = [*map(book.others, names)]
        self.phrases = frozenset().union(*self._others)

    def among(self, stretches: Sequence[str]) -> dict[tuple[int, int], float]:
        """By the places of a stretch and of a name, how surely the one stands for the other."""
        found = [(row, text) for row, text in enumerate(stretches) if text in self.phrases]
        return {
            (row, column): others[text]
            for row, text in found
            for column, others in enumerate(self._others)
            if text in others
        }


@dataclass(frozen=True, slots=True)
class Match:
    """One stretch against one name. All shares and surenesses run from 0 to 1."""

    name: str
    column: int
    """The name's place among all names."""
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
    known: float
    """How surely the phrasebook gives the stretch as a way to say the name."""
    framed: float
    """How surely the stretch is a word that brings in a value of the field that has the name."""
    apart: int
    """How often the phrasebook gives the two different meanings."""
    familiar: int
    """How often the phrasebook has the rarer of the two. If often, it would know them for the same."""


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
        strength = np.maximum(blend, _MEANING_ALONE * self._meaning)
        matched = np.maximum(letters, self._shared)
        self._known, self._framed = names.known.among(stretches.texts), names.frames.among(stretches.texts)
        for found, (least, most) in ((self._known, _KNOWN), (self._framed, _FRAMED)):
            for place, sureness in found.items():
                strength[place] = max(strength[place], least + (most - least) * sureness)
                matched[place] = stretches.lengths[place[0]]
        self.strength: Floats = names.trust * strength
        self.evidence: Floats = self.strength**2 * (1 + 0.4 * np.log1p(matched))

    def ranked(self, weakest: float, favoured: Sequence[int] = ()) -> Iterable[tuple[int, int]]:
        """Pairs of a stretch and a name, the best first. Of thousands of options, many are faintly alike.

        A loose match counts for less unless its stretch is `favoured`.
        """
        nearest = np.sort(self.strength, axis=1)[:, -_NAMES_PER_STRETCH:]
        floor = nearest.min(axis=1, keepdims=True, initial=NEARLY_THE_SAME)
        rows, names = np.nonzero(self.strength >= np.maximum(floor, weakest))
        evidence = self.evidence[rows, names]
        if favoured:
            evidence[(self.strength[rows, names] < NEARLY_THE_SAME) & ~np.isin(rows, favoured)] /= _FAVOUR
        order = np.argsort(-evidence, kind="stable")
        return zip(rows[order].tolist(), names[order].tolist(), strict=True)

    def match(self, stretch: int, name: int) -> Match:
        shared = self._shared.item(stretch, name)
        book, texts = self._names.book, (self._stretches.texts[stretch], self._names.texts[name])
        return Match(
            self._names.texts[name],
            name,
            self._names.kinds[name],
            self.strength.item(stretch, name),
            self.evidence.item(stretch, name),
            self._letters.item(stretch, name),
            self._gist.item(stretch, name),
            shared / self._stretches.gist_lengths.item(stretch),
            shared / self._names.gist_lengths.item(name),
            self._meaning.item(stretch, name),
            self._known.get((stretch, name), 0),
            self._framed.get((stretch, name), 0),
            book.times_apart(*texts),
            min(len(book.uses(text)) for text in texts),
        )


def _shared(first: Sequence[str], second: Sequence[str]) -> Floats:
    """The length of the longest common subsequence of each pair."""
    return np.asarray(cdist(first, second, scorer=LCSseq.similarity), dtype=np.float32)
