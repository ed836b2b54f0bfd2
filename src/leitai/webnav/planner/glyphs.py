"""An instruction as the tagger reads it: one row of numbers for each character."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_lowercase
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from leitai.webnav.controls import Control, Kind
from leitai.webnav.planner.encoder import Encoder, Floats
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.sentence import segmented

PAIRS = 24_000
"""Pairs of characters share this many vectors."""
WORD_CLASSES = ("person", "place", "name", "latin", "digits", *ascii_lowercase)
PLACES_IN_A_WORD = 4
ECHOES = 64

_CLASS_ROWS = {name: row for row, name in enumerate(WORD_CLASSES)}
_OPTIONS = (Kind.RADIO, Kind.CHECKBOX, Kind.BUTTON)


class Echoes:
    """The characters, alone and in pairs, of a form's captions and of its options."""

    def __init__(self, controls: Sequence[Control]) -> None:
        captions = [one.group if one.kind in _OPTIONS else one.caption for one in controls]
        options = [one.caption for one in controls if one.kind in _OPTIONS]
        options += [text for one in controls for path in one.option_paths() for text in path]
        self._known = (
            _short_pieces([*captions, *(one.placeholder for one in controls)]),
            _short_pieces(options),
        )

    def of(self, text: str) -> list[int]:
        """For each character, a bit for itself and for each pair that it is in, among either."""
        padded = f"\n{text}\n"
        pieces = [(padded[at : at + 2], padded[at + 1], padded[at + 1 : at + 3]) for at in range(len(text))]
        return [
            sum(
                (piece in known) << (3 * side + place)
                for side, known in enumerate(self._known)
                for place, piece in enumerate(own)
            )
            for own in pieces
        ]


def _short_pieces(texts: Iterable[str]) -> set[str]:
    return {
        text[at : at + size] for text in map(fold, {*texts}) for at in range(len(text)) for size in (1, 2)
    }


def glyphs_of(
    text: str, echoes: Echoes, alphabet: Mapping[str, int], general: Encoder
) -> tuple[NDArray[np.int32], Floats]:
    """For each character of a folded text: itself, its pair, its place and its echoes; and its word."""
    words = segmented(text)
    places = [
        PLACES_IN_A_WORD * _CLASS_ROWS.get(word_class, 0) + 2 * (at == start) + (at == end - 1)
        for (start, end), word_class in words.items()
        for at in range(start, end)
    ]
    characters = [alphabet.get(character, 0) for character in text]
    pairs = [crc32(text[at : at + 2].encode(errors="replace")) % PAIRS for at in range(len(text))]
    vectors = general.embed([text[start:end] for start, end in words])
    return (
        np.array([characters, pairs, places, echoes.of(text)], np.int32).T,
        vectors.repeat([end - start for start, end in words], axis=0),
    )
