"""What the scorers of .npy files share: pairing the files, and scoring them one by one."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

import numpy as np

from leitai.judge.catalogue.runs import BAD_DATA, NO_OUTPUT
from leitai.judge.problem import Dataset, files_under
from leitai.judge.result import Part
from leitai.judge.scorer import Measurement, Scorer, Weights
from leitai.judge.scorers.npy import read_npy
from leitai.judge.scorers.remarks import split_remarks
from leitai.judge.verdict import JudgementError
from leitai.metrics.arrays import AnswerError, Array, Fault, Floats, PredictionError

Statistics = TypeVar("Statistics")


@dataclass(frozen=True)
class Cases:
    """The answer files that have an input, and the folder of predictions, which a check goes without."""

    dataset: Dataset
    names: Sequence[str]
    read: Callable[[Path, Fault], Array]
    predictions: Path | None = None
    lone_prediction: str | None = None

    @contextmanager
    def _answer(self, name: str) -> Iterator[Array]:
        try:
            yield self.read(self.dataset.answers / name, AnswerError)
        except AnswerError as error:
            raise JudgementError(
                BAD_DATA, f"The answer {self.dataset.folder.name}/output/{name} {error}."
            ) from None

    def survey(self, look: Callable[[Array], Statistics]) -> Iterator[Statistics]:
        """Look at each answer alone."""
        for name in self.names:
            with self._answer(name) as answer:
                seen = look(answer)
            yield seen

    def compare(
        self, statistics: Callable[[Array, Array], Statistics], missed: Callable[[Array], Statistics]
    ) -> "Compared[Statistics]":
        """`missed` checks the answer, so that a bad one is found whatever the submission holds."""
        files, notes = [], []
        for name in self.names:
            with self._answer(name) as answer:
                try:
                    if self.predictions is None:
                        raise PredictionError("is missing")
                    prediction = self.read(self.predictions / (self.lone_prediction or name), PredictionError)
                    files.append(statistics(answer, prediction))
                    notes.append("")
                except PredictionError as error:
                    files.append(missed(answer))
                    notes.append(f"The prediction {error}.")
        return Compared(self.names, files, notes)


@dataclass(frozen=True)
class Compared(Generic[Statistics]):
    names: Sequence[str]
    files: list[Statistics]
    notes: list[str]  # what was wrong with each prediction, if anything

    def parts(self, scores: Sequence[float | None]) -> tuple[Part, ...]:
        return tuple(
            Part(name, None if score is None else 100 * score, note)
            for name, score, note in zip(self.names, scores, self.notes, strict=True)
        )


class FileScorer(Scorer):
    """Compares each answer file with the prediction of the same name."""

    name: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]] = (".npy",)

    @property
    def primary(self) -> str:
        return self.name

    @abstractmethod
    def measure_cases(self, cases: Cases) -> Measurement:
        """Gives one part per case, with a note on each whose prediction was unusable."""

    def read(self, path: Path, fault: Fault) -> Array:
        return read_npy(path, fault)

    def named(self, reduce: Callable[[Weights], float]) -> Callable[[Weights], dict[str, float]]:
        return lambda weights: {self.primary: reduce(weights)}

    def averaged(
        self,
        compared: Compared[Statistics],
        scores: Sequence[float | None],
        reduce: Callable[[Floats, Weights], float],
    ) -> Measurement:
        """Each file that has a score is a sample."""
        counted = np.array([score for score in scores if score is not None])
        return Measurement(len(counted), self.named(partial(reduce, counted)), parts=compared.parts(scores))

    def _pair(self, dataset: Dataset) -> tuple[list[str], list[str]]:
        """The answers that have an input, and remarks on the rest. 0001.png pairs with 0001.npy too."""
        place = dataset.folder.name
        inputs = {name: name.rpartition(".")[0] or name for name in files_under(dataset.inputs)}
        if not inputs:
            raise JudgementError(BAD_DATA, f"{place}/input holds no file. Give each answer an input.")
        answers = {
            name: name.rpartition(".")[0]
            for name in files_under(dataset.answers)
            if name.lower().endswith(self.suffixes)
        }
        asked, answered = set(inputs.values()), set(answers.values())
        names = [name for name, stem in answers.items() if stem in asked]
        if not names:
            raise JudgementError(
                BAD_DATA, f"No file in {place}/input has a .npy answer of the same name in {place}/output."
            )
        strays = {
            "Inputs without an answer": [name for name, stem in inputs.items() if stem not in answered],
            "Answers without an input": [name for name, stem in answers.items() if stem not in asked],
        }
        return names, [
            f"{kind} are skipped: {len(found):,} in {place}, such as {found[0]}."
            for kind, found in strays.items()
            if found
        ]

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        names, _ = self._pair(dataset)
        # One uploaded file can only be meant for the one answer, whatever its name.
        takes_any_name = len(names) == 1 and dataset.problem.settings.protocol == "predictions"
        sent = files_under(predictions) if takes_any_name else []
        lone = sent[0] if len(sent) == 1 else None
        measurement = self.measure_cases(Cases(dataset, names, self.read, predictions, lone))
        if all(part.note for part in measurement.parts):
            first = measurement.parts[0]
            others = f" Nor could the other {len(names) - 1:,} be scored." if len(names) > 1 else ""
            raise JudgementError(NO_OUTPUT, f"{first.name}: {first.note}{others}")
        return measurement

    def check(self, dataset: Dataset) -> list[str]:
        names, remarks = self._pair(dataset)
        return remarks + split_remarks(dataset, self.measure_cases(Cases(dataset, names, self.read)).samples)
