"""Learn what the planner knows of words from some forms and the thesaurus: its vectors and phrasebooks."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.knowledge import save_knowledge
from scripts.planner.material import FormSpec
from scripts.planner.vectors import Recipe, common_pieces, fit_vectors, quantised
from scripts.planner.wordings import Group, group_of, is_yes_or_no, wordings_of

MEANINGS = Recipe(dimensions=128, epochs=7, own_rate=0.014, shuffled=0.4)
KINDS = Recipe(dimensions=48, epochs=4, own_rate=0.03, shuffled=0)
SURROUNDINGS = Recipe(dimensions=48, epochs=5, own_rate=0.03, shuffled=0)
TOPICS = Recipe(dimensions=24, epochs=8, own_rate=0.03, shuffled=0)
ROLES = Recipe(dimensions=8, epochs=3, own_rate=0.03, shuffled=0)
ANSWERS = Recipe(dimensions=16, epochs=8, own_rate=0.03, shuffled=0, in_a_batch=20, signed=True)
GENERAL_DIMENSIONS, GENERAL_STEPS = 64, 9
# In the sum for a word, each of its characters counts this much beside the word itself.
CHARACTER_WEIGHT = 0.4
# This many lines of the thesaurus are about as much text as a form.
FAMILIES_TOGETHER = 8


def learn_knowledge(
    forms: Sequence[FormSpec],
    families: Sequence[Sequence[Group]],
    words: Sequence[str],
    taught: Floats,
    output: Path,
) -> None:
    """`families` are lines of the thesaurus, and `taught` holds a pretrained vector for each of `words`."""
    wordings = [wordings_of(form) for form in forms]
    folded = [[group_of(*group) for group in family] for family in families]
    general_groups = [
        [*chain.from_iterable(folded[at : at + FAMILIES_TOGETHER])]
        for at in range(0, len(families), FAMILIES_TOGETHER)
    ]
    material = {
        "meanings": (
            MEANINGS,
            [*([*chain.from_iterable(own.options), *own.captions] for own in wordings), *general_groups],
        ),
        "kinds": (KINDS, [own.contents for own in wordings]),
        "surroundings": (SURROUNDINGS, [[*own.surroundings, *own.captions] for own in wordings]),
        "topics": (TOPICS, [own.topics for own in wordings]),
        "roles": (ROLES, [own.roles for own in wordings]),
        "answers": (ANSWERS, [family for own in wordings for family in own.options if is_yes_or_no(family)]),
    }
    common = {piece for _, groups in material.values() for piece in common_pieces(groups)}
    pieces = [*words, *sorted(common.difference(words))]
    general = PCA(GENERAL_DIMENSIONS, random_state=0).fit_transform(taught)
    general *= np.array([[CHARACTER_WEIGHT if len(word) == 1 else 1] for word in words])
    vectors = {name: fit_vectors(pieces, taught, own, recipe) for name, (recipe, own) in material.items()}
    vectors["general"] = np.pad(quantised(general, GENERAL_STEPS), ((0, len(pieces) - len(words)), (0, 0)))
    books = {
        "options": sorted(family for own in wordings for family in own.options),
        "captions": [own.captions for own in wordings],
        "frames": sorted([group] for own in wordings for group in own.frames if len(group) > 1),
        "thesaurus": folded,
    }
    phrasebooks = {name: [group for family in own for group in (*family, ())] for name, own in books.items()}
    save_knowledge(output, {"words": words, "pieces": pieces[len(words) :]}, vectors, phrasebooks)
