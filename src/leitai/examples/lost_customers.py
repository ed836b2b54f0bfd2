"""AUC: which members of a climbing gym are about to leave."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import assemble_table_problem

TESTS, ROWS = 3000, 7100


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    months = random.geometric(1 / 14, ROWS)
    usual_visits = random.poisson(random.gamma(4, 2, ROWS))
    visits = random.poisson(usual_visits * random.uniform(0.1, 1.4, ROWS))
    distance = random.gamma(2, 2.5, ROWS).round(1)
    friends = random.poisson(1, ROWS)
    slump = np.log((usual_visits + 1) / (visits + 1))
    log_odds = 2.6 * slump + 0.25 * distance - 1.2 * friends - 0.9 * np.log(months) - 1
    columns = {
        "months": months,
        "usual_visits": usual_visits,
        "recent_visits": visits,
        "distance_km": distance,
        "friends": friends,
        "leaves": (random.logistic(size=ROWS) < log_odds).astype(int),
    }
    assemble_table_problem("lost_customers", folder, seed, columns, TESTS)
