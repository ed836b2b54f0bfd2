"""The task's metric: the harmonic mean of the old and the new classes' macro-F1, turned into points."""

from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from leitai.judge import Dataset, JudgementError, Measurement, Part, Scorer
from leitai.judge.catalogue import runs
from leitai.judge.problem import files_under
from leitai.judge.scorer import Values, Weights
from leitai.tables import TableError, read_columns

CLASSES = ("0", "1", "2", "3")
ID, SUBTASK, TEXT, ANSWER = "datapointID", "subtaskID", "text", "answer"
FLOOR, TARGET = 0.50, 0.66

Labels = NDArray[np.int64]


def class_f1(answers: Labels, predictions: Labels, weights: Weights | None = None) -> NDArray[np.float64]:
    """Each class's F1 over all rows, so that an old article taken for a new one costs both groups."""
    size = len(CLASSES)
    confusion = np.bincount(size * answers + predictions, weights, size * size).reshape(size, size)
    mentions = confusion.sum(axis=0) + confusion.sum(axis=1)
    return np.asarray(2 * confusion.diagonal() / np.where(mentions, mentions, 1), np.float64)


def metrics(answers: Labels, predictions: Labels, weights: Weights | None = None) -> dict[str, float]:
    f_old, f_new = map(float, class_f1(answers, predictions, weights).reshape(2, 2).mean(axis=1))
    metric = 2 * f_old * f_new / (f_old + f_new) if f_old and f_new else 0.0
    return {"f_old": f_old, "f_new": f_new, "metric": metric}


class NewsroomScorer(Scorer):
    floor: float = Field(default=FLOOR, ge=0)  # the metric that earns 0 points
    target: float = Field(default=TARGET, le=1)  # and 100

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.floor < self.target:
            raise ValueError("the floor must be below the target")
        return self

    @property
    def primary(self) -> str:
        return "metric"

    def score(self, values: Values) -> float:
        return 100 * min(1.0, max(0.0, (values["metric"] - self.floor) / (self.target - self.floor)))

    def check(self, dataset: Dataset) -> list[str]:
        _answers(dataset)
        return []

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        expected = _answers(dataset)
        try:
            given = _labels(predictions)
        except TableError as error:
            raise JudgementError(runs.NO_OUTPUT, str(error)) from None
        if given.keys() != expected.keys():
            raise JudgementError(runs.NO_OUTPUT, "The predictions' ids are not the test set's.")
        answers, guesses = np.array(list(expected.values())), np.array([given[key] for key in expected])
        parts = tuple(
            Part(f"F1 of class {label}", 100 * f1, "" if label in answers else "no such article in this set")
            for label, f1 in enumerate(class_f1(answers, guesses).tolist())
        )
        return Measurement(len(answers), lambda weights: metrics(answers, guesses, weights), answers, parts)


def _answers(dataset: Dataset) -> dict[str, int]:
    try:
        answers = _labels(dataset.answers)
    except TableError as error:
        raise JudgementError(runs.BAD_DATA, str(error)) from None
    if dataset.hidden and len(set(answers.values())) < len(CLASSES):
        raise JudgementError(runs.BAD_DATA, "The hidden set needs articles of all four classes.")
    return answers


def _labels(folder: Path) -> dict[str, int]:
    """The class of each id, from the folder's one table."""
    files = files_under(folder)
    if len(files) != 1:
        raise TableError(f"There must be one CSV file, and there are {len(files):,} files.")
    columns = read_columns(folder / files[0], [ID, ANSWER])
    labels = dict(zip(columns[ID], columns[ANSWER], strict=True))
    if not labels or len(labels) < len(columns.lines) or not set(labels.values()) <= set(CLASSES):
        raise TableError(f"{files[0]} needs one row for each id, with an answer from 0 to 3.")
    return {key: int(label) for key, label in labels.items()}
