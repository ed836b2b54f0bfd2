"""Gives each pixel the class of the nearest average colour. Improve predict(), then zip these files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

train = np.load("train.npz")
colours = np.array([train["inputs"][train["answers"] == kind].mean(axis=0) for kind in range(4)])


def predict(tile: NDArray[np.uint8]) -> NDArray[np.uint8]:
    distances = ((tile[:, :, None] - colours) ** 2).sum(axis=3)
    return np.asarray(distances.argmin(axis=2), np.uint8)


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
