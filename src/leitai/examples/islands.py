"""Segmentation: grainy satellite tiles of sea, beach, forest and rock."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import Case, assemble_script_problem

SIDE = 64
RELIEF_PIXELS = 7
# The share of a tile that lies below the top of the sea, of the beach and of the forest.
SHARES = (0.4, 0.6, 0.87)
COLOURS = np.array([[50, 95, 150], [185, 170, 125], [65, 125, 75], [130, 120, 115]])
GRAIN = 36
TESTS, CASES = 50, 90


def _tile(random: np.random.Generator) -> Case:
    frequencies = np.hypot(*np.meshgrid(np.fft.fftfreq(SIDE), np.fft.fftfreq(SIDE)))
    smoothing = np.exp(-2 * (np.pi * RELIEF_PIXELS * frequencies) ** 2)
    heights = np.fft.ifft2(np.fft.fft2(random.normal(size=(SIDE, SIDE))) * smoothing).real
    cover = np.digitize(heights, np.quantile(heights, SHARES + random.uniform(-0.04, 0.04, 3)))
    image = COLOURS[cover] + random.normal(0, GRAIN, (SIDE, SIDE, 3))
    return image.clip(0, 255).astype(np.uint8), cover.astype(np.uint8)


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    assemble_script_problem("islands", folder, seed, [_tile(random) for _ in range(CASES)], TESTS)
