"""Softens the hiss with a moving average, and leaves the hum. Improve predict(), then zip these files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def predict(recording: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.convolve(recording, np.ones(5) / 5, "same").astype(np.float32)


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
