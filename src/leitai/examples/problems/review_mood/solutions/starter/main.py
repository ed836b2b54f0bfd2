"""Counts a few telling words, and misses every "not". Improve predict(), then zip this folder's files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WORDS = [("awful", "terrible", "bad"), ("average", "okay", "ordinary"), ("wonderful", "great", "good")]


def predict(reviews: NDArray[np.str_]) -> NDArray[np.float64]:
    counts = np.array([[1.0 + sum(map(review.count, mood)) for mood in WORDS] for review in reviews])
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
