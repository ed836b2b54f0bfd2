"""Train the planner's shipped scorer on invented pages and instructions.

python -m scripts.planner.train
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from joblib import Parallel, delayed
from scipy.sparse import csr_array

from leitai.webnav.planner.encoder import WordVectors
from leitai.webnav.planner.scorer import SCORER_FILE, Encoded, Scorer
from leitai.webnav.planner.training import Lesson, Schedule, fit
from scripts.planner.examples import invent
from scripts.planner.lessons import lesson

SCHEDULE = Schedule(hidden=48, epochs=4, rate=0.06, batch=8, dropout=0.1)
EXAMPLES_PER_TASK = 500


def some_lessons(seeds: range) -> tuple[list[Lesson], list[str]]:
    """Lessons, and the features in the order in which they number them."""
    encoder = WordVectors()
    rows: dict[str, int] = {}
    made = [lesson(invent(seed), encoder, rows, np.random.default_rng(seed)) for seed in seeds]
    return [one for one in made if one], list(rows)


def all_lessons(count: int, jobs: int) -> tuple[list[Lesson], dict[str, int]]:
    tasks = (range(count)[first : first + EXAMPLES_PER_TASK] for first in range(0, count, EXAMPLES_PER_TASK))
    rows: dict[str, int] = {}
    lessons = []
    for made, features in Parallel(jobs, return_as="generator")(map(delayed(some_lessons), tasks)):
        numbers = np.array([rows.setdefault(feature, len(rows)) for feature in features], dtype=np.int32)
        for one in made:
            parts = one.encoded.parts
            parts = csr_array((parts.data, numbers[parts.indices], parts.indptr), (parts.shape[0], len(rows)))
            lessons.append(replace(one, encoded=Encoded(one.encoded.candidates, parts)))
    return lessons, rows


def averaged(scorers: Sequence[Scorer]) -> Scorer:
    """One scorer that gives the mean of several scorers' scores."""
    direct = np.mean([scorer.weights[:, :1] for scorer in scorers], axis=0)
    weights = np.hstack([direct, *(scorer.weights[:, 1:] for scorer in scorers)])
    outputs = np.concatenate([scorer.outputs / len(scorers) for scorer in scorers])
    return Scorer(scorers[0].rows, weights, outputs)


def main(
    examples: Annotated[int, typer.Option(help="How many instructions to invent.")] = 40_000,
    networks: Annotated[int, typer.Option(help="How many networks to train and average.")] = 4,
    jobs: Annotated[int, typer.Option(help="How many processes to use.")] = 1,
    output: Annotated[Path, typer.Option(help="Where to write the scorer.")] = SCORER_FILE,
) -> None:
    lessons, rows = all_lessons(examples, jobs)
    print(f"{len(lessons)} instructions to learn from, with {len(rows)} features.", file=sys.stderr)
    trainings = (delayed(fit)(lessons, rows, SCHEDULE, seed) for seed in range(networks))
    averaged(Parallel(min(jobs, networks), max_nbytes=None)(trainings)).save(output)


if __name__ == "__main__":
    typer.run(main)
