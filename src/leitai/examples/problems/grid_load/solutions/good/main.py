"""Removes the trend, averages the past days that resemble the same weekday, and puts the trend back."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WEEK = 168


def predict(history: NDArray[np.float32]) -> NDArray[np.float64]:
    weeks = history.reshape(-1, WEEK).mean(axis=1)
    slope = np.polyfit(np.arange(len(weeks)) * WEEK, weeks, 1)[0]
    days = (history - slope * np.arange(len(history))).reshape(-1, 7, 24).mean(axis=0)
    distances = ((days[:2, None] - days) ** 2).mean(axis=2)
    alike = distances < 0.2 * distances.max()
    profile = alike @ days / alike.sum(axis=1, keepdims=True)
    return np.asarray(profile.ravel() + slope * (len(history) + np.arange(48)))


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
