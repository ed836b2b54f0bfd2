"""What the planner has learned of Chinese words, apart from any instruction or form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from leitai.webnav.planner.encoder import WORDS_FILE, Encoder, Pieces, WordVectors
from leitai.webnav.planner.phrasebook import Phrasebook
from leitai.webnav.planner.tagger import TAGGER_FILE, Tagger

_VECTORS = ("meanings", "kinds", "surroundings", "topics", "roles", "answers", "general")
_PHRASEBOOKS = ("options", "captions", "frames", "thesaurus")


@dataclass(frozen=True, eq=False)
class Knowledge:
    meanings: Encoder
    """Puts a rewording near its option or caption."""
    kinds: Encoder
    """Puts a value near the caption of a field that would hold it."""
    surroundings: Encoder
    """Puts the words on one side of a value, such as 发往□, near the caption of the value's field."""
    topics: Encoder
    """Puts a word for what a form finds, such as 电影, near all its captions together."""
    roles: Encoder
    """Puts a phrase near the name of what such phrases do in an instruction, such as bring in a value."""
    answers: Encoder
    """Puts words near a question to which they say yes, and opposite one to which they say no."""
    general: Encoder
    """The pretrained encoders' view of a word, which the network reads."""
    options: Phrasebook
    captions: Phrasebook
    frames: Phrasebook
    """For a caption, the words that bring in its value without naming it, as 执导 does for 导演."""
    tagger: Tagger | None
    """The networks' first lessons go without it, since it knows their forms by heart."""

    @classmethod
    def load(cls, path: Path = WORDS_FILE, tagger: Path | None = TAGGER_FILE) -> "Knowledge":
        with np.load(path, allow_pickle=False) as stored:
            rows = {
                word: row for row, word in enumerate([*_lines(stored["words"]), *_lines(stored["pieces"])])
            }
            pieces = Pieces(rows)
            vectors = {name: WordVectors(pieces, stored[name]) for name in _VECTORS}
            groups = {name: _lines(stored[name]) for name in _PHRASEBOOKS}
        options, captions = (
            Phrasebook(groups[name] + groups["thesaurus"]) for name in ("options", "captions")
        )
        frames = Phrasebook(groups["frames"], mutual=False)
        reader = Tagger(vectors["general"], tagger) if tagger else None
        return cls(**vectors, options=options, captions=captions, frames=frames, tagger=reader)


def save_knowledge(
    path: Path,
    rows: Mapping[str, Sequence[str]],
    vectors: Mapping[str, NDArray[np.int8]],
    phrasebooks: Mapping[str, Sequence[Sequence[str]]],
) -> None:
    """`rows` gives the `words` and then the other `pieces`. The rest are named as in `Knowledge`."""
    texts = dict(rows) | {name: [*map("\t".join, groups)] for name, groups in phrasebooks.items()}
    packed = {name: np.frombuffer("\n".join(lines).encode(), np.uint8) for name, lines in texts.items()}
    np.savez_compressed(path, allow_pickle=False, **vectors, **packed)


def _lines(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")
