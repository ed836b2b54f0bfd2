"""Word vectors from two pretrained encoders, from which the planner's own vectors start."""

from importlib.resources import files

import numpy as np
import torch
from joblib import Memory
from platformdirs import user_cache_path
from sklearn.decomposition import PCA

from leitai.webnav.planner.encoder import Floats, unit_rows

# Each with the layers that are run. BERT's later layers tell reworded options apart no better.
TEACHERS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 12,
    "google-bert/bert-base-chinese": 2,
}
WORD_COUNT = 60_000
DIMENSIONS_EACH = 160
LONGEST_WORD = 4
NAMES_AND_IDIOMS = ("nr", "i", "z")
BATCH = 256


@Memory(user_cache_path("leitai") / "planner", verbose=0).cache
def taught() -> tuple[list[str], Floats]:
    """Common words, the most common first, and a vector for each. It takes five minutes, once."""
    words = _common_words()
    return words, np.hstack([_whitened(_encoded(words, *teacher)) for teacher in TEACHERS.items()])


def _common_words() -> list[str]:
    """The most frequent words of jieba's dictionary, less the kinds that no caption or option holds."""
    entries = [line.split() for line in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()]
    entries.sort(key=lambda entry: -int(entry[1]))
    words = (
        word
        for word, _, tag in entries
        if len(word) <= 2 or (len(word) <= LONGEST_WORD and not tag.startswith(NAMES_AND_IDIOMS))
    )
    return list(dict.fromkeys(words))[:WORD_COUNT]


@torch.no_grad()
def _encoded(words: list[str], teacher: str, layers: int) -> Floats:
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(teacher)
    model = AutoModel.from_pretrained(teacher, num_hidden_layers=layers).eval()
    # Batches of one length need no padding.
    order = np.argsort([len(pieces) for pieces in tokenizer(words).input_ids], kind="stable")
    means = []
    for first in range(0, len(words), BATCH):
        own = [words[index] for index in order[first : first + BATCH]]
        batch = tokenizer(own, padding=True, return_tensors="pt", return_special_tokens_mask=True)
        shown = 1 - batch.pop("special_tokens_mask")[..., None]
        means.append((model(**batch).last_hidden_state * shown).sum(1) / shown.sum(1).clamp(min=1))
    return torch.cat(means).numpy()[np.argsort(order)]


def _whitened(vectors: Floats) -> Floats:
    """Half way only: the strongest directions still count for more."""
    analysis = PCA(DIMENSIONS_EACH, random_state=0)
    return unit_rows(
        (analysis.fit_transform(vectors) / analysis.explained_variance_**0.25).astype(np.float32)
    )
