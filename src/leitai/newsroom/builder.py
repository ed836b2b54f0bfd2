"""Builds the whole task, as a problem folder, from a labelled corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import ValidationError
from threadpoolctl import threadpool_limits

from leitai.errors import LeitaiError
from leitai.judge.authoring.folders import new_folder
from leitai.judge.problem import draw_seed, store_seed
from leitai.newsroom.checkpoint import train_checkpoint
from leitai.newsroom.corpus import draw_topics, label_key
from leitai.newsroom.kit.common import vectorize_texts
from leitai.newsroom.layout import Task, write_task
from leitai.newsroom.scorer import FLOOR, TARGET, NewsroomScorer
from leitai.newsroom.split import WANTED, split_topics


@dataclass(frozen=True)
class BuildReport:
    joint_metric: float
    joint_f_old: float
    joint_f_new: float
    joint_points: float
    training_articles: int  # of each class


def build_task(
    corpus: Path | bytes,
    out: Path,
    old: Sequence[str],
    new: Sequence[str],
    *,
    seed: int | None = None,
    floor: float = FLOOR,
    target: float = TARGET,
    demonstration: bool = False,
) -> BuildReport:
    """`old` names the labels of classes 0 and 1, and `new` those of 2 and 3. Without a seed, one is drawn."""
    names, scorer = _four_labels(old, new), _scorer(floor, target)
    seed = draw_seed() if seed is None else abs(seed)
    random = np.random.default_rng(seed)
    with new_folder(out) as folder:
        split = split_topics(draw_topics(corpus, names, WANTED, seed), random)
        # Only now, so that a mistake in the corpus is reported without waiting for scikit-learn.
        from leitai.newsroom.joint import joint_metrics

        train = vectorize_texts(split.phase1.texts + split.phase2.texts)
        labels = np.concatenate([split.phase1.labels, split.phase2.labels])
        with threadpool_limits(1):  # on matrices this small, more threads only wait for each other
            state = train_checkpoint(train[: len(split.phase1.texts)], split.phase1.labels, random)
            joint = joint_metrics(train, labels, vectorize_texts(split.hidden.texts), split.hidden.labels)
        write_task(folder, Task(names, split, state, scorer, joint, demonstration))
        store_seed(folder, seed)
    return BuildReport(
        joint["metric"], joint["f_old"], joint["f_new"], scorer.score(joint), len(labels) // len(names)
    )


def _four_labels(old: Sequence[str], new: Sequence[str]) -> list[str]:
    for phase, labels in (("old", old), ("new", new)):
        if len(labels) != 2 or not all(label.strip() for label in labels):
            raise LeitaiError(
                f"The {phase} topics must be two labels, as in --{phase} sports,travel. Got {list(labels)}."
            )
    names = [label.strip() for label in (*old, *new)]
    keys = [label_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise LeitaiError(f"The label {name!r} is given twice. The four topics must all be different.")
    return names


def _scorer(floor: float, target: float) -> NewsroomScorer:
    try:
        return NewsroomScorer(floor=floor, target=target)
    except ValidationError:
        raise LeitaiError(
            f"The floor is {floor:g} and the target {target:g}. Give two values from 0 to 1, the floor lower."
        ) from None
