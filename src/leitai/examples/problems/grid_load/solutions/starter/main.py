"""Repeats the last day twice, weekend or not. Improve predict(), then zip this folder's files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def predict(history: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.tile(history[-24:], 2)


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
