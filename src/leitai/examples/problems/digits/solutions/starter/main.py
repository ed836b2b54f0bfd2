"""Picks the digit whose average training image is nearest. Improve predict(), then zip these files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

train = np.load("train.npz")
answers = train["answers"]
averages = answers.T @ train["inputs"].reshape(-1, 64) / answers.sum(axis=0)[:, None]


def predict(image: NDArray[np.float32]) -> NDArray[np.float32]:
    one_hot = np.zeros(10, np.float32)
    one_hot[((averages - image.ravel()) ** 2).sum(axis=1).argmin()] = 1
    return one_hot


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
