"""The four scorers of tables, whose rows are joined by id."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from leitai.judge.catalogue.runs import BAD_DATA, NO_OUTPUT
from leitai.judge.problem import Dataset
from leitai.judge.scorer import Measurement, Scorer, Weights
from leitai.judge.scorers.cells import LabelColumn, meaning
from leitai.judge.scorers.join import Answers, Column, read_answers, read_predictions
from leitai.judge.scorers.remarks import split_remarks
from leitai.judge.verdict import JudgementError
from leitai.metrics import accuracy, auc, macro_f1, rmse
from leitai.tables import NumberColumn, Table

Reduce = Callable[[Weights], float]

POSITIVE_WORDS = ("yes", "y", "positive", "pos", "是")


def _numbers(table: Table) -> NumberColumn:
    return NumberColumn(table.name, table.heading.separator)


class RowScorer(Scorer):
    """Each row of the answers is a sample. Unless a subclass says otherwise, both tables hold labels."""

    name: ClassVar[str]

    id_column: str | None = None
    answer_column: str | None = None

    @property
    def primary(self) -> str:
        return self.name

    @abstractmethod
    def reducer(self, answers: Answers, prediction: NDArray[Any]) -> Reduce: ...

    def answer_reader(self, table: Table) -> Column:
        return LabelColumn(table.name)

    def prediction_reader(self, answers: Answers, table: Table) -> Column:
        labels = answers.column
        return LabelColumn(table.name, labels) if isinstance(labels, LabelColumn) else _numbers(table)

    def read_answers(self, dataset: Dataset) -> Answers:
        return read_answers(dataset, self.answer_reader, self.id_column, self.answer_column)

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        answers = self.read_answers(dataset)
        try:
            prediction, part = read_predictions(
                answers, predictions, partial(self.prediction_reader, answers)
            )
        except JudgementError as error:
            if dataset.problem.settings.protocol == "predictions" or not dataset.hidden:
                raise
            raise JudgementError(NO_OUTPUT, str(error)) from None
        reduce, name = self.reducer(answers, prediction), self.primary
        return Measurement(
            len(prediction),
            lambda weights: {name: reduce(weights)},
            answers.values if isinstance(answers.column, LabelColumn) else None,
            (replace(part, score=self.score({name: reduce(np.ones(len(prediction)))})),),
        )

    def check(self, dataset: Dataset) -> list[str]:
        return split_remarks(dataset, len(self.read_answers(dataset).values))


class Accuracy(RowScorer):
    name: ClassVar[str] = "accuracy"

    def reducer(self, answers: Answers, prediction: NDArray[Any]) -> Reduce:
        return partial(accuracy.reduce, accuracy.statistics(answers.values, prediction))


class MacroF1(RowScorer):
    name: ClassVar[str] = "macro-f1"

    def reducer(self, answers: Answers, prediction: NDArray[Any]) -> Reduce:
        return partial(macro_f1.reduce, macro_f1.statistics(answers.values, prediction))


class Auc(RowScorer):
    name: ClassVar[str] = "auc"

    positive: str | bool | int | None = None

    def prediction_reader(self, answers: Answers, table: Table) -> Column:
        return _numbers(table)

    def _positive_class(self, answers: Answers) -> int:
        """The one that the option names, or else the greater number, or a word such as yes."""
        classes = answers.column.classes if isinstance(answers.column, LabelColumn) else {}
        if len(classes) != 2:
            raise JudgementError(
                BAD_DATA, f"AUC needs answers of two classes, and these have {len(classes):,}."
            )
        if self.positive is not None:
            chosen = [label for label in classes if label == meaning(str(self.positive))]
        elif all(label.removeprefix("-").isdecimal() for label in classes):
            chosen = [max(classes, key=float)]
        else:
            chosen = [label for label in classes if label.lower() in POSITIVE_WORDS]
        if len(chosen) != 1:
            labels = " or ".join(map(repr, classes))
            raise JudgementError(BAD_DATA, f"Set positive to {labels} in the metric's table.")
        return classes[chosen[0]]

    def read_answers(self, dataset: Dataset) -> Answers:
        answers = super().read_answers(dataset)
        return replace(answers, values=answers.values == self._positive_class(answers))

    def reducer(self, answers: Answers, prediction: NDArray[Any]) -> Reduce:
        return partial(auc.reduce, auc.statistics(answers.values, prediction))


class Rmse(RowScorer):
    name: ClassVar[str] = "rmse"

    @property
    def higher_is_better(self) -> bool:
        return False

    @property
    def percentage(self) -> bool:
        return False

    def answer_reader(self, table: Table) -> Column:
        return _numbers(table)

    def reducer(self, answers: Answers, prediction: NDArray[Any]) -> Reduce:
        return partial(rmse.reduce, rmse.statistics(answers.values, prediction))
