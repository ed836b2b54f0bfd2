"""The fields of a form, with their names ready to compare."""

from collections.abc import Sequence

import numpy as np

from leitai.webnav.controls import Control
from leitai.webnav.planner.encoder import Floats, unit_rows
from leitai.webnav.planner.fields import Aliases, build_fields
from leitai.webnav.planner.glyphs import Echoes
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.likeness import Names

_SAME_CAPTION = 0.95
"""A cosine."""
_LEAST_LIKENESS = 0.3


class Form:
    def __init__(
        self, controls: Sequence[Control], knowledge: Knowledge, aliases: Aliases | None = None
    ) -> None:
        self.knowledge = knowledge
        self.controls = {control.id: control for control in controls}
        self.fields = build_fields(controls, aliases or {})
        self.choices = [choice for field in self.fields for choice in field.choices]
        self.places = {choice: place for place, choice in enumerate(self.choices)}
        self.field_names = Names(
            [field.names for field in self.fields], knowledge.meanings, knowledge.captions, knowledge.frames
        )
        self.choice_names = Names(
            [choice.names for choice in self.choices], knowledge.meanings, knowledge.options
        )
        self.first_names = np.searchsorted(self.choice_names.owners, range(len(self.choices)))
        """For each choice, the place of its own text among all names."""
        self.centres, self.telling = self._centres()
        """For each field, what its choices have in common. For each choice, what sets it apart."""
        self.phrases = frozenset([*self.field_names.texts, *self.choice_names.texts])
        self.rewordings = self.field_names.known.phrases.union(
            self.field_names.frames.phrases, self.choice_names.known.phrases
        )
        captions = self.captions = [field.names[0].text if field.names else "" for field in self.fields]
        self.caption_meanings = knowledge.meanings.embed(captions)
        self.telling_captions = _set_apart(self.caption_meanings)
        self.echoes = Echoes(controls)
        self.kinds = knowledge.kinds.embed(captions)
        """For each field, a vector that is near the values that it would hold."""
        self.surroundings = knowledge.surroundings.embed(captions)
        """For each field, a vector that is near the words around those values."""
        [self.topic] = knowledge.topics.embed([" ".join(dict.fromkeys(captions))])

    def _centres(self) -> tuple[Floats, Floats]:
        names, owners = self.choice_names, np.array([choice.field.index for choice in self.choices], int)
        own = unit_rows(_sums(names.vectors, names.owners, len(self.choices)))
        sums = _sums(own, owners.tolist(), len(self.fields))
        sizes = np.maximum(np.bincount(owners), 2).astype(np.float32)
        return unit_rows(sums), unit_rows(own - sums[owners] / sizes[owners, None])


def _sums(vectors: Floats, owners: Sequence[int], count: int) -> Floats:
    sums = np.zeros((count, vectors.shape[1]), np.float32)
    np.add.at(sums, np.array(owners, int), vectors)
    return sums


def _set_apart(vectors: Floats) -> Floats:
    """Each vector, less what it shares with those that are like it."""
    alike = np.maximum(vectors @ vectors.T, 0)
    alike[alike >= _SAME_CAPTION] = 0
    shared = alike**3 @ vectors / np.maximum((alike**2).sum(axis=1, keepdims=True), _LEAST_LIKENESS)
    return unit_rows(vectors - shared)
