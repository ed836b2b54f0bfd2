"""Time series: four weeks of a district's hourly demand for electricity, and the two days that follow."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import Case, assemble_script_problem

DAY, WEEK = 24, 168
HISTORY_HOURS, FORECAST_HOURS = 4 * WEEK, 2 * DAY
PEAK_HOURS = np.array([[8], [13], [19]])
NOISE = 0.025
TESTS, CASES = 60, 170


def _district(random: np.random.Generator) -> Case:
    hours = np.arange(HISTORY_HOURS + FORECAST_HOURS)
    peaks = np.exp(-0.5 * ((hours % DAY - PEAK_HOURS - random.normal(0, 0.7, (3, 1))) / 2) ** 2)
    workday, weekend = random.uniform(0.2, 1, (2, 3)) @ peaks
    is_weekend = (hours // DAY + random.integers(7)) % 7 >= 5
    load = 1 + np.where(is_weekend, 0.6 * weekend, workday) + random.normal(0, 0.04) * hours / WEEK
    megawatts = (random.uniform(20, 200) * (load + random.normal(0, NOISE, len(hours)))).astype(np.float32)
    return megawatts[:HISTORY_HOURS], megawatts[HISTORY_HOURS:]


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    assemble_script_problem("grid_load", folder, seed, [_district(random) for _ in range(CASES)], TESTS)
