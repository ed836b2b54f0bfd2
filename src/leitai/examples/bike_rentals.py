"""RMSE: how many bicycles a station lends in an hour."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import assemble_table_problem

PLEASANT_CELSIUS = 22
TESTS, ROWS = 1500, 5600


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    hour = random.integers(24, size=ROWS)
    workday = random.random(ROWS) < 5 / 7
    celsius = random.normal(17, 8, ROWS).round(1)
    rain = (random.exponential(2, ROWS) * (random.random(ROWS) < 0.2)).round(1)
    commuters = 110 * np.exp(-0.5 * (hour - 8) ** 2) + 130 * np.exp(-0.25 * (hour - 18) ** 2)
    strollers = np.exp(-0.04 * (hour - 14) ** 2)
    demand = 4 + np.where(workday, commuters + 35 * strollers, 100 * strollers)
    weather = np.exp(-(((celsius - PLEASANT_CELSIUS) / 18) ** 2) - 0.3 * rain)
    columns = {
        "hour": hour,
        "workday": workday.astype(int),
        "celsius": celsius,
        "rain_mm": rain,
        "rentals": random.poisson(demand * weather),
    }
    assemble_table_problem("bike_rentals", folder, seed, columns, TESTS)
