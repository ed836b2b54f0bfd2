"""Learn what the planner knows of words from some forms: its vectors and its phrasebooks."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.knowledge import save_knowledge
from scripts.planner.material import FormSpec
from scripts.planner.vectors import Recipe, fit_vectors, pieces_to_learn, quantised
from scripts.planner.wordings import wordings_of

MEANINGS = Recipe(dimensions=128, epochs=7, own_rate=0.02, shuffled=0.4)
KINDS = Recipe(dimensions=48, epochs=4, own_rate=0.03, shuffled=0)
GENERAL_DIMENSIONS = 64
# In the sum for a word, each of its characters counts this much beside the word itself.
CHARACTER_WEIGHT = 0.4


def learn_knowledge(forms: Sequence[FormSpec], words: Sequence[str], taught: Floats, output: Path) -> None:
    """`taught` holds a pretrained vector for each of `words`."""
    wordings = [wordings_of(form) for form in forms]
    alike = [[*own.options, *own.captions] for own in wordings]
    held = [own.contents for own in wordings]
    pieces = pieces_to_learn(words, [group for groups in (*alike, *held) for group in groups])
    general = PCA(GENERAL_DIMENSIONS, random_state=0).fit_transform(taught)
    general *= np.array([[CHARACTER_WEIGHT if len(word) == 1 else 1] for word in words])
    vectors = {
        "meanings": fit_vectors(pieces, taught, alike, MEANINGS),
        "kinds": fit_vectors(pieces, taught, held, KINDS),
        "general": np.pad(quantised(general), ((0, len(pieces) - len(words)), (0, 0))),
    }
    phrasebooks = {
        name: sorted(group for own in wordings for group in getattr(own, name) if len(group) > 1)
        for name in ("options", "captions", "frames")
    }
    save_knowledge(output, {"words": words, "pieces": pieces[len(words) :]}, vectors, phrasebooks)
