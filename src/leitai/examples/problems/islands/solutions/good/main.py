"""Weighs each pixel's colour against its neighbours' classes, in rounds (a mean-field Potts model)."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

ROUNDS = 8
AGREEMENT = 9

train = np.load("train.npz")
images, covers = train["inputs"], train["answers"]
colours = np.array([images[covers == kind].mean(axis=0) for kind in range(4)])
variance = (images - colours[covers]).var()


def predict(tile: NDArray[np.uint8]) -> NDArray[np.uint8]:
    evidence = -((tile[:, :, None] - colours) ** 2).sum(axis=3) / (2 * variance)
    belief = gaussian_filter(evidence, (1, 1, 0))
    for _ in range(ROUNDS):
        odds = np.exp(belief - belief.max(axis=2, keepdims=True))
        belief = evidence + AGREEMENT * gaussian_filter(odds / odds.sum(axis=2, keepdims=True), (1.5, 1.5, 0))
    return np.asarray(belief.argmax(axis=2), np.uint8)


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
