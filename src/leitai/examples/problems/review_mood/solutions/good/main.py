"""Naive Bayes on each sentence's verdict, with a negation joined to the word that it turns round."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def verdicts(review: str) -> list[str]:
    return re.findall(r"(?:not )?[\w-]+(?=\.)", re.sub(r"\b(hardly|never)\b", "not", review))


train = np.load("train.npz")
counts: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.ones(3))
for review, mood in zip(train["inputs"].ravel(), train["answers"].ravel(), strict=True):
    for verdict in verdicts(review):
        counts[verdict][mood] += 1
totals = np.sum(list(counts.values()), axis=0)


def predict(reviews: NDArray[np.str_]) -> NDArray[np.float64]:
    """These are logits, to which the judge applies softmax."""
    return np.array([sum(np.log(counts[verdict] / totals) for verdict in verdicts(text)) for text in reviews])


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
