"""Logistic regression, with logarithms so that a slump in visits becomes a difference.

Run it beside train.csv and test.csv, and upload the submission.csv that it writes.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[Any]  # one record per row; table["id"] is a column
NEWTON_STEPS = 10


def features(table: Table) -> NDArray[Any]:
    counts = np.log([table["months"], table["usual_visits"] + 1, table["recent_visits"] + 1])
    return np.column_stack([np.ones(len(table)), *counts, table["distance_km"], table["friends"]])


def predict(train: Table, test: Table) -> NDArray[Any]:
    known = features(train)
    weights = np.zeros(known.shape[1])
    for _ in range(NEWTON_STEPS):
        risk = 1 / (1 + np.exp(-known @ weights))
        weights += np.linalg.solve(known.T * risk * (1 - risk) @ known, known.T @ (train["leaves"] - risk))
    return np.asarray(1 / (1 + np.exp(-features(test) @ weights)))


def main(data: Path, out: Path) -> None:
    train, test = (
        np.genfromtxt(data / name, delimiter=",", names=True, dtype=None, encoding="utf-8")
        for name in ("train.csv", "test.csv")
    )
    rows = [f"{row},{value}\n" for row, value in zip(test["id"], predict(train, test), strict=True)]
    (out / "submission.csv").write_text("id,leaves\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(), Path())
