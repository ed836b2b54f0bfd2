"""Detection: stars and galaxies on noisy plates of the night sky."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import Case, assemble_script_problem

SIDE = 72
CELL = 24  # at most one object lies in each cell of a grid
MAX_OBJECTS = (SIDE // CELL) ** 2
STAR, GALAXY = 0, 1
WIDTHS = {STAR: (1.0, 1.5), GALAXY: (1.7, 3.4)}  # the standard deviation of the glow, in pixels
BRIGHTNESS = {STAR: (30, 180), GALAXY: (14, 70)}
SKY, NOISE = 40, 8
TESTS, CASES = 60, 130


def _plate(random: np.random.Generator) -> Case:
    image = random.normal(SKY, NOISE, (SIDE, SIDE))
    boxes = np.zeros((2, MAX_OBJECTS, 4), np.float32)
    counts = [0, 0]
    centres = np.arange(SIDE) + 0.5
    for cell in random.permutation(MAX_OBJECTS)[: random.integers(3, MAX_OBJECTS)]:
        kind = int(random.integers(2))
        place = (np.array(divmod(cell, SIDE // CELL)) + 0.5) * CELL + random.uniform(-4, 4, 2)
        widths = np.resize(random.uniform(*WIDTHS[kind], size=1 if kind == STAR else 2), 2)
        across, down = np.exp(-0.5 * ((centres - place[:, None]) / widths[:, None]) ** 2)
        image += random.uniform(*BRIGHTNESS[kind]) * np.outer(down, across)
        boxes[kind, counts[kind]] = [*(place - 2 * widths), *(place + 2 * widths)]
        counts[kind] += 1
    return image.clip(0, 255).astype(np.uint8), boxes


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    assemble_script_problem("star_survey", folder, seed, [_plate(random) for _ in range(CASES)], TESTS)
