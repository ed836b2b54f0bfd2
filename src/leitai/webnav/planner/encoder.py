"""Vectors for short texts, by which the planner sees that 针剂 means 注射剂."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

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


class WordVectors:
    """A text is the sum of the pieces that have a vector."""

    def __init__(self, rows: Mapping[str, int], vectors: NDArray[np.int8]) -> None:
        self.rows, self.vectors = rows, vectors
        self._sum = lru_cache(_REMEMBERED_TEXTS)(self._sum_of_pieces)

    def embed(self, texts: Sequence[str]) -> Floats:
        sums = np.array([self._sum(text) for text in texts], dtype=np.float32)
        return unit_rows(sums.reshape(len(texts), self.vectors.shape[1]))

    def _sum_of_pieces(self, text: str) -> NDArray[np.int16]:
        own = [self.rows[piece] for piece in pieces_of(text) if piece in self.rows]
        total: NDArray[np.int16] = self.vectors.take(own, axis=0).sum(axis=0, dtype=np.int16)
        return total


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
