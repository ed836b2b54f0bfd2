"""Gives each member the share of leavers among those with as many friends at the gym.

Run it beside train.csv and test.csv, and upload the submission.csv that it writes.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[Any]  # one record per row; table["id"] is a column


def predict(train: Table, test: Table) -> NDArray[Any]:
    known, asked = np.minimum(train["friends"], 3), np.minimum(test["friends"], 3)
    return np.asarray((np.bincount(known, train["leaves"]) / np.bincount(known))[asked])


def main(data: Path, out: Path) -> None:
    train, test = (
        np.genfromtxt(data / name, delimiter=",", names=True, dtype=None, encoding="utf-8")
        for name in ("train.csv", "test.csv")
    )
    rows = [f"{row},{value}\n" for row, value in zip(test["id"], predict(train, test), strict=True)]
    (out / "submission.csv").write_text("id,leaves\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(), Path())
