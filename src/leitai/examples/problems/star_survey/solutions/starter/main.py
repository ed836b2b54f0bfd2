"""Calls each bright spot a star of one size, and finds no galaxy. Improve predict(), then zip these files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter

HALF_SIDE = 2.5


def predict(plate: NDArray[np.uint8]) -> NDArray[np.float64]:
    rows, columns = np.nonzero((plate == maximum_filter(plate, 9)) & (plate > 80))
    boxes = np.zeros((2, len(rows), 5))
    x, y = columns + 0.5, rows + 0.5
    boxes[0] = np.c_[x - HALF_SIDE, y - HALF_SIDE, x + HALF_SIDE, y + HALF_SIDE, plate[rows, columns] / 255]
    return boxes


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
