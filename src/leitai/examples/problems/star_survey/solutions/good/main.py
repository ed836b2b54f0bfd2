"""Slides glows of many widths over the plate. The one that fits best gives an object's box and its class."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter, maximum_filter

STARS = [(width, width) for width in (1.0, 1.25, 1.5)]
GALAXIES = [(down, across) for down in (1.75, 2.2, 2.7, 3.3) for across in (1.75, 2.2, 2.7, 3.3)]
WIDTHS = np.array(STARS + GALAXIES)
LEAST_RESPONSE = 9


def predict(plate: NDArray[np.uint8]) -> NDArray[np.float64]:
    light = plate - np.median(plate)
    # Scaled so that noise gives every width the same response.
    responses = np.array([gaussian_filter(light, width) * np.sqrt(width.prod()) for width in WIDTHS])
    best = responses.max(axis=0)
    peaks = np.argwhere((best == maximum_filter(best, 13)) & (best > LEAST_RESPONSE))
    boxes = np.zeros((2, len(peaks), 5))
    for slot, (row, column) in enumerate(peaks):
        shape = responses[:, row, column].argmax()
        centre, reach = np.array([column, row]) + 0.5, 2 * WIDTHS[shape, ::-1]
        confidence = best[row, column] / (best[row, column] + LEAST_RESPONSE)
        boxes[int(shape >= len(STARS)), slot] = [*(centre - reach), *(centre + reach), confidence]
    return boxes


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
