"""Classification: the handwritten digits that scikit-learn ships, one image and one one-hot file each."""

from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from leitai.examples.assembly import assemble_script_problem

# Importing scikit-learn, to have it read this file, would take longer than building the whole problem.
DATA_FILE = "sklearn/datasets/data/digits.csv.gz"
DARKEST = 16
TESTS = 400


def build(folder: Path, seed: int) -> None:
    rows = np.loadtxt(str(distribution("scikit-learn").locate_file(DATA_FILE)), np.float32, delimiter=",")
    rows = np.random.default_rng(seed).permutation(rows)
    images = rows[:, :-1].reshape(-1, 1, 8, 8) / DARKEST
    answers = np.eye(10, dtype=np.float32)[rows[:, -1].astype(int)]
    assemble_script_problem("digits", folder, seed, list(zip(images, answers, strict=True)), TESTS)
