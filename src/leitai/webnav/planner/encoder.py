"""Vectors for short texts, by which the planner sees that 账号 is near 用户名."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
import rjieba
from numpy.typing import NDArray

from leitai.errors import LeitaiError

Floats = NDArray[np.float32]

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS_FILE = Path(__file__).parent / "data" / "vectors.npz"
_REMEMBERED_TEXTS = 50_000
_CENTRE_STRIDE = 200


class Encoder(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """One row for each text, of length 1, or 0 for a text that means nothing to the encoder."""


@cache
def word_ranks() -> dict[str, int]:
    """The words that have a vector, numbered from the most common."""
    with np.load(WORDS_FILE, allow_pickle=False) as stored:
        return {word: rank for rank, word in enumerate(stored["words"].tobytes().decode().split("\n"))}


class WordVectors:
    """The shipped encoder: a text is the sum of its words, whose vectors were distilled from `TEACHER`."""

    def __init__(self) -> None:
        with np.load(WORDS_FILE, allow_pickle=False) as stored:
            self._vectors = stored["vectors"]
        self._rows = word_ranks()
        self._vector = lru_cache(_REMEMBERED_TEXTS)(self._sum_of_words)

    def embed(self, texts: Sequence[str]) -> Floats:
        sums = np.array([self._vector(text) for text in texts], dtype=np.float32)
        return unit_rows(sums.reshape(len(texts), self._vectors.shape[1]))

    def _sum_of_words(self, text: str) -> Floats:
        words = [text] if text in self._rows else rjieba.cut(text, False)
        pieces = [piece for word in words for piece in ([word] if word in self._rows else word)]
        total: Floats = self._vectors[[self._rows[piece] for piece in pieces if piece in self._rows]].sum(
            axis=0, dtype=np.float32
        )
        return total


class SentenceEncoder:
    """A whole sentence-transformers model, by its name on the model hub or by its folder."""

    def __init__(self, source: str) -> None:
        from sentence_transformers import SentenceTransformer

        try:
            self._model = SentenceTransformer(source, device="cpu")
        except (OSError, ValueError) as error:
            raise LeitaiError(
                f"The encoder {source} did not load ({error}). Give a model's folder or its name on the hub."
            ) from None
        # Short texts share a large common direction, which the shipped vectors have had taken out too.
        self._centre = self.encode(list(word_ranks())[::_CENTRE_STRIDE]).mean(axis=0)

    def encode(self, texts: Sequence[str]) -> Floats:
        """The model's own vectors."""
        return np.asarray(self._model.encode(list(texts), batch_size=256), dtype=np.float32)

    def embed(self, texts: Sequence[str]) -> Floats:
        return unit_rows(self.encode(texts).reshape(len(texts), len(self._centre)) - self._centre)


def unit_rows(rows: Floats) -> Floats:
    units: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), np.float32(1e-6))
    return units
