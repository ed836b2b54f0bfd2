"""Vectors for short texts, by which the planner sees that 针剂 means 注射剂."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leitai.errors import LeitaiError

Floats = NDArray[np.float32]

WORDS_FILE = Path(__file__).parent / "data" / "vectors.npz"
LONGEST_PIECE = 4
BLANK = "□"
"""Stands for the value in a frame such as 发往□."""
_RUNS = re.compile(rf"[一-龥{BLANK}]+|[a-z]+|\d+")
_REMEMBERED_TEXTS = 50_000
_CENTRE_STRIDE = 200


class Encoder(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """One row for each text, of length 1, or 0 for a text that means nothing to the encoder."""


@cache
def word_ranks() -> dict[str, int]:
    """The dictionary's words that have a vector, numbered from the most common."""
    with np.load(WORDS_FILE, allow_pickle=False) as stored:
        return {word: rank for rank, word in enumerate(stored["words"].tobytes().decode().split("\n"))}


def pieces_of(text: str) -> list[str]:
    """Every few characters in a row of a folded text, its Latin words, and the lengths of its figures."""
    pieces = []
    for run in _RUNS.findall(text):
        if run.isdigit():
            pieces += [run, f"#{len(run)}"]
        elif run.isascii():
            pieces += [run, "#a"]
        else:
            sizes = range(1, LONGEST_PIECE + 1)
            pieces += [run[at : at + size] for size in sizes for at in range(len(run) - size + 1)]
    return pieces


class Pieces:
    """Finds the rows of a text's pieces, which all tables of vectors number alike."""

    def __init__(self, rows: Mapping[str, int]) -> None:
        self._rows = rows
        self.rows_of = lru_cache(_REMEMBERED_TEXTS)(self._rows_of)

    def _rows_of(self, text: str) -> list[int]:
        return [row for row in map(self._rows.get, pieces_of(text)) if row is not None]


class WordVectors:
    """A text is the sum of the pieces that have a vector."""

    def __init__(self, pieces: Pieces, vectors: NDArray[np.int8]) -> None:
        self._pieces, self._vectors = pieces, vectors

    def embed(self, texts: Sequence[str]) -> Floats:
        bags = [*map(self._pieces.rows_of, texts)]
        offsets = np.fromiter(accumulate(map(len, bags), initial=0), np.int32)
        used = self._vectors.take(np.fromiter(chain.from_iterable(bags), np.intp), axis=0)
        members = np.ones(len(used), np.float32), np.arange(len(used), dtype=np.int32), offsets
        return unit_rows(csr_array(members, (len(bags), len(used))) @ used.astype(np.float32))


class SentenceEncoder:
    """A whole sentence-transformers model, by hub name or folder, that has an equal say with `shipped`."""

    def __init__(self, source: str, shipped: Encoder) -> None:
        from sentence_transformers import SentenceTransformer

        try:
            self._model = SentenceTransformer(source, device="cpu")
        except (OSError, ValueError) as error:
            raise LeitaiError(
                f"The encoder {source} did not load ({error}). Give a model's folder or its name on the hub."
            ) from None
        self._shipped = shipped
        # Short texts share a large common direction, which would make them all seem alike.
        self._centre = self._encode(list(word_ranks())[::_CENTRE_STRIDE]).mean(axis=0)

    def embed(self, texts: Sequence[str]) -> Floats:
        own = unit_rows(self._encode(texts).reshape(len(texts), len(self._centre)) - self._centre)
        return unit_rows(np.hstack([own, self._shipped.embed(texts)]))

    def _encode(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self._model.encode(list(texts), batch_size=256), dtype=np.float32)


def unit_rows(rows: Floats) -> Floats:
    units: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), np.float32(1e-6))
    return units
