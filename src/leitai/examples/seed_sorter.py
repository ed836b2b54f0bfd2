"""Macro-F1: wheat, and the rare grains that must be kept out of it."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import assemble_table_problem

FEATURES = ("length_mm", "width_mm", "mass_mg", "darkness")
SHARES = (0.82, 0.09, 0.06, 0.03)
TYPICAL_GRAIN = {
    "wheat": (6.4, 3.2, 40, 0.35),
    "barley": (8.2, 3.3, 43, 0.30),
    "rye": (7.2, 2.5, 31, 0.42),
    "ergot": (8.0, 2.8, 38, 0.72),
}
VARIATION = np.array([0.06, 0.06, 0.12, 0.13])
TESTS, ROWS = 3000, 7100


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    kinds = random.choice(len(SHARES), ROWS, p=SHARES)
    grains = np.array(list(TYPICAL_GRAIN.values()))[kinds] * random.lognormal(0, VARIATION, (ROWS, 4))
    columns = dict(zip(FEATURES, grains.round(2).T, strict=True))
    columns["grain"] = np.array(list(TYPICAL_GRAIN))[kinds]
    assemble_table_problem("seed_sorter", folder, seed, columns, TESTS)
