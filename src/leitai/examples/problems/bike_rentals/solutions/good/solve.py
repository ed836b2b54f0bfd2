"""Poisson regression: a level for each hour of each kind of day, scaled by the weather.

Run it beside train.csv and test.csv, and upload the submission.csv that it writes.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[Any]  # one record per row; table["id"] is a column
NEWTON_STEPS = 8


def features(table: Table) -> NDArray[Any]:
    slots = np.eye(48)[table["hour"] + 24 * table["workday"]]
    return np.column_stack([slots, table["celsius"], table["celsius"] ** 2, table["rain_mm"]])


def predict(train: Table, test: Table) -> NDArray[Any]:
    known, rentals = features(train), train["rentals"]
    weights = np.linalg.lstsq(known, np.log(rentals + 1))[0]
    for _ in range(NEWTON_STEPS):
        expected = np.exp(known @ weights)
        weights += np.linalg.solve(known.T * expected @ known, known.T @ (rentals - expected))
    return np.asarray(np.exp(features(test) @ weights))


def main(data: Path, out: Path) -> None:
    train, test = (
        np.genfromtxt(data / name, delimiter=",", names=True, dtype=None, encoding="utf-8")
        for name in ("train.csv", "test.csv")
    )
    rows = [f"{row},{value}\n" for row, value in zip(test["id"], predict(train, test), strict=True)]
    (out / "submission.csv").write_text("id,rentals\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(), Path())
