"""Train the planner's shipped scorer on the project's own invented pages and instructions.

python -m scripts.planner.train --jobs 16
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer
from joblib import Parallel, delayed

from leitai.webnav.planner.scorer import SCORER_FILE, Scorer
from leitai.webnav.planner.training import Schedule, fit, untrained
from scripts.planner.lessons import lessons

HIDDEN_UNITS = 64
SCHEDULE = Schedule(epochs=4, rate=0.16, batch=8, dropout=0.15)
# A feature that this many examples do not show is too rare to learn.
EXAMPLES_FOR_FEATURES = 3200
# Invented instructions hold more idle words than people's do, which makes the networks too ready to pass
# over a word. These offsets, in log odds, make passing over dearer and a loose match less welcome.
CALIBRATION = {
    "filler.function=False": -1,
    "filler.cued>2": 1,
    "spelled_out": 2,
    "choice": -1,
    "choice.strength>4": 1,
}


def features_of(seeds: range) -> list[str]:
    rows: dict[str, int] = {}
    lessons(seeds, rows, grow=True)
    return list(rows)


def work(seeds: range, shared: Sequence[Scorer], schedule: Schedule) -> list[Scorer]:
    """One process's share. All update the same weights, without locks."""
    own = lessons(seeds, shared[0].rows, grow=False)
    return [fit(scorer, own, schedule, seeds.start + number) for number, scorer in enumerate(shared)]


def in_shared_memory(scorer: Scorer, stem: Path) -> Scorer:
    arrays = []
    for name, array in (("weights", scorer.weights), ("outputs", scorer.outputs)):
        np.save(f"{stem}-{name}.npy", array)
        arrays.append(np.load(f"{stem}-{name}.npy", mmap_mode="r+"))
    return Scorer(scorer.rows, *arrays)


def mean(copies: Sequence[Scorer]) -> Scorer:
    """The mean of the processes' views of one network."""
    weights, outputs = zip(*((copy.weights, copy.outputs) for copy in copies), strict=True)
    return Scorer(copies[0].rows, np.mean(weights, axis=0), np.mean(outputs, axis=0))


def committee(scorers: Sequence[Scorer]) -> Scorer:
    """One wide network that gives the mean of several networks' scores."""
    direct = np.mean([scorer.weights[:, :1] for scorer in scorers], axis=0)
    weights = np.hstack([direct, *(scorer.weights[:, 1:] for scorer in scorers)])
    outputs = np.concatenate([scorer.outputs / len(scorers) for scorer in scorers])
    return Scorer(scorers[0].rows, weights, outputs)


def calibrated(scorer: Scorer) -> Scorer:
    weights = scorer.weights.copy()
    for feature, offset in CALIBRATION.items():
        weights[scorer.rows[feature], 0] += offset
    return Scorer(scorer.rows, weights, scorer.outputs)


def train(examples: int, networks: int, jobs: int) -> Scorer:
    def shares(count: int) -> list[range]:
        return [range(job * count // jobs, (job + 1) * count // jobs) for job in range(jobs)]

    # Each process keeps its own step sizes, so together they would step further than one.
    schedule = Schedule(SCHEDULE.epochs, SCHEDULE.rate / jobs**0.5, SCHEDULE.batch, SCHEDULE.dropout)
    with Parallel(jobs) as parallel, TemporaryDirectory() as folder:
        found = parallel(map(delayed(features_of), shares(min(examples, EXAMPLES_FOR_FEATURES))))
        rows = {feature: row for row, feature in enumerate(sorted(set().union(*found)))}
        shared = [
            in_shared_memory(untrained(rows, HIDDEN_UNITS, seed), Path(folder, str(seed)))
            for seed in range(networks)
        ]
        views = parallel(delayed(work)(seeds, shared, schedule) for seeds in shares(examples))
    return calibrated(committee([mean(copies) for copies in zip(*views, strict=True)]))


def main(
    examples: Annotated[int, typer.Option(help="How many instructions to generate.")] = 52_000,
    networks: Annotated[int, typer.Option(help="How many networks to train and average.")] = 2,
    jobs: Annotated[int, typer.Option(help="How many processes to use.")] = 1,
    output: Annotated[Path, typer.Option(help="Where to write the scorer.")] = SCORER_FILE,
) -> None:
    train(examples, networks, jobs).save(output)


if __name__ == "__main__":
    typer.run(main)
