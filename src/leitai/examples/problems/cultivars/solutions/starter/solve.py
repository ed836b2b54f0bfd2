"""Picks the cultivar whose average leaf is nearest, where millimetres drown out the rest.

Run it beside train.csv and test.csv, and upload the submission.csv that it writes.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[Any]  # one record per row; table["id"] is a column
FEATURES = ("length_mm", "width_mm", "teeth", "caffeine_percent")


def predict(train: Table, test: Table) -> NDArray[Any]:
    kinds = np.unique(train["cultivar"])
    known, asked = (np.column_stack([table[name] for name in FEATURES]) for table in (train, test))
    averages = np.array([known[train["cultivar"] == kind].mean(axis=0) for kind in kinds])
    return np.asarray(kinds[((asked[:, None] - averages) ** 2).sum(axis=2).argmin(axis=1)])


def main(data: Path, out: Path) -> None:
    train, test = (
        np.genfromtxt(data / name, delimiter=",", names=True, dtype=None, encoding="utf-8")
        for name in ("train.csv", "test.csv")
    )
    rows = [f"{row},{value}\n" for row, value in zip(test["id"], predict(train, test), strict=True)]
    (out / "submission.csv").write_text("id,cultivar\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(), Path())
