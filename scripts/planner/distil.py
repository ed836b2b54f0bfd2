"""Distil the planner's word vectors from a pretrained sentence encoder.

pip install ".[encoder]" jieba && python -m scripts.planner.distil
"""

from importlib.resources import files

import numpy as np
from sentence_transformers import SentenceTransformer
from sklearn.decomposition import PCA

from leitai.webnav.planner.encoder import TEACHER, WORDS_FILE

WORD_COUNT = 60_000
DIMENSIONS = 96
LONGEST_WORD = 4
NAMES_AND_IDIOMS = ("nr", "i", "z")
CLIPPED_QUANTILE = 0.9999


def common_words() -> list[str]:
    """The most frequent words of jieba's dictionary, less the kinds that no caption or option holds."""
    entries = [line.split() for line in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()]
    entries.sort(key=lambda entry: -int(entry[1]))
    words = (
        word
        for word, _, tag in entries
        if len(word) <= 2 or (len(word) <= LONGEST_WORD and not tag.startswith(NAMES_AND_IDIOMS))
    )
    return list(dict.fromkeys(words))[:WORD_COUNT]


def main() -> None:
    words = common_words()
    taught = SentenceTransformer(TEACHER, device="cpu").encode(words, batch_size=256, show_progress_bar=True)
    vectors = PCA(DIMENSIONS, random_state=0).fit_transform(taught)
    steps = np.rint(127 * vectors / np.quantile(np.abs(vectors), CLIPPED_QUANTILE))
    np.savez_compressed(
        WORDS_FILE,
        words=np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
        vectors=steps.clip(-127, 127).astype(np.int8),
    )


if __name__ == "__main__":
    main()
