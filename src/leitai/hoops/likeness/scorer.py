"""Human-likeness as the metric of a `match` problem."""

from pathlib import Path

import numpy as np

from leitai.errors import LeitaiError
from leitai.hoops.likeness.comparison import compare
from leitai.hoops.likeness.measures import MEASURES
from leitai.hoops.likeness.reference import Reference, load_reference
from leitai.hoops.likeness.report import charts_of
from leitai.hoops.likeness.tally import Tally
from leitai.hoops.likeness.track import from_record
from leitai.judge.catalogue import runs
from leitai.judge.problem import Dataset
from leitai.judge.protocols.match import games_in, require_match
from leitai.judge.result import Part
from leitai.judge.scorer import Measurement, Scorer, Values, Weights
from leitai.judge.verdict import JudgementError


class Likeness(Scorer):
    reference: str | None = None  # a file in the problem's folder; by default, the shipped reference

    @property
    def primary(self) -> str:
        return "likeness"

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        people = self._people(dataset)
        games = [
            Tally().add(from_record(replay["record"], side))
            for side, replay in games_in(dataset, predictions)
        ]
        tables = {each.name: np.array([game.tables[each.name] for game in games]) for each in MEASURES}
        frames = np.array([game.frames for game in games])

        def total(weights: Weights) -> Tally:
            summed = {
                name: np.asarray(np.tensordot(weights, table, 1), np.float64)
                for name, table in tables.items()
            }
            return Tally(summed, float(weights @ frames))

        def reduce(weights: Weights) -> Values:
            result = compare(total(weights), people)
            return {
                name: score / 100 for name, score in {"likeness": result.score, **result.dimensions}.items()
            }

        whole = compare(total(np.ones(len(games))), people)
        parts = tuple(Part(each.measure.title, each.score) for each in whole.measures)
        return Measurement(len(games), reduce, parts=parts, charts=charts_of(whole))

    def check(self, dataset: Dataset) -> list[str]:
        self._people(dataset)
        return []

    def _people(self, dataset: Dataset) -> Reference:
        require_match(dataset)
        if self.reference is None:
            return load_reference()
        file = (dataset.problem.folder / self.reference).resolve()
        if not (file.is_relative_to(dataset.problem.folder) and file.is_file()):
            raise JudgementError(
                runs.BAD_DATA, f"metric.reference names {self.reference}, which is not in the problem."
            )
        try:
            return load_reference(file)
        except LeitaiError as error:
            raise JudgementError(runs.BAD_DATA, str(error)) from None
