"""Gaussian naive Bayes on logarithms, with each grain's share as its prior.

Run it beside train.csv and test.csv, and upload the submission.csv that it writes.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[Any]  # one record per row; table["id"] is a column
FEATURES = ("length_mm", "width_mm", "mass_mg", "darkness")


def predict(train: Table, test: Table) -> NDArray[Any]:
    kinds, labels, counts = np.unique(train["grain"], return_inverse=True, return_counts=True)
    known, asked = (np.log([table[name] for name in FEATURES]).T for table in (train, test))
    averages = np.array([known[labels == label].mean(axis=0) for label in range(len(kinds))])
    gaps = (asked[:, None] - averages) / (known - averages[labels]).std(axis=0)
    return np.asarray(kinds[(np.log(counts) - (gaps**2).sum(axis=2) / 2).argmax(axis=1)])


def main(data: Path, out: Path) -> None:
    train, test = (
        np.genfromtxt(data / name, delimiter=",", names=True, dtype=None, encoding="utf-8")
        for name in ("train.csv", "test.csv")
    )
    rows = [f"{row},{value}\n" for row, value in zip(test["id"], predict(train, test), strict=True)]
    (out / "submission.csv").write_text("id,grain\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(), Path())
