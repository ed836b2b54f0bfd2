"""Predicts the average for the hour of the day, whatever the day and the weather.

Run it beside train.csv and test.csv, and upload the submission.csv that it writes.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[Any]  # one record per row; table["id"] is a column


def predict(train: Table, test: Table) -> NDArray[Any]:
    averages = np.bincount(train["hour"], train["rentals"]) / np.bincount(train["hour"])
    return np.asarray(averages[test["hour"]])


def main(data: Path, out: Path) -> None:
    train, test = (
        np.genfromtxt(data / name, delimiter=",", names=True, dtype=None, encoding="utf-8")
        for name in ("train.csv", "test.csv")
    )
    rows = [f"{row},{value}\n" for row, value in zip(test["id"], predict(train, test), strict=True)]
    (out / "submission.csv").write_text("id,rentals\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(), Path())
