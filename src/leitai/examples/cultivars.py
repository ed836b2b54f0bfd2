"""Accuracy: which of four tea cultivars a leaf comes from."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import assemble_table_problem

FEATURES = ("length_mm", "width_mm", "teeth", "caffeine_percent")
TYPICAL_LEAF = {
    "assam": (92, 36, 34, 4.1),
    "longjing": (76, 24, 26, 3.2),
    "tieguanyin": (78, 34, 26, 2.8),
    "yabukita": (82, 27, 36, 2.8),
}
GROWTH = 0.2  # an older leaf is both longer and wider
VARIATION = np.array([0.04, 0.04, 0.09, 0.07])
TESTS, ROWS = 1500, 3600


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    kinds = random.integers(len(TYPICAL_LEAF), size=ROWS)
    leaves = np.array(list(TYPICAL_LEAF.values()))[kinds] * random.lognormal(0, VARIATION, (ROWS, 4))
    leaves[:, :2] *= random.lognormal(0, GROWTH, (ROWS, 1))
    columns = dict(zip(FEATURES, leaves.round(2).T, strict=True))
    columns["teeth"] = columns["teeth"].round().astype(int)
    columns["cultivar"] = np.array(list(TYPICAL_LEAF))[kinds]
    assemble_table_problem("cultivars", folder, seed, columns, TESTS)
