"""The mean return over hidden episodes, placed between the problem's floor and its target."""

import json
from pathlib import Path
from typing import Self

import numpy as np
from pydantic import FiniteFloat, model_validator

from leitai.judge.catalogue import runs
from leitai.judge.problem import Dataset
from leitai.judge.protocols.episodes import RETURNS_FILE
from leitai.judge.result import Part
from leitai.judge.scorer import Measurement, Scorer, Values, Weights
from leitai.judge.verdict import JudgementError


class Robot(Scorer):
    floor: FiniteFloat  # the mean return that scores 0
    target: FiniteFloat  # and the one that scores 100

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.target <= self.floor:
            raise ValueError("the target must be above the floor")
        return self

    @property
    def primary(self) -> str:
        return "progress"

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        self.check(dataset)
        returns = json.loads((predictions / RETURNS_FILE).read_bytes())

        def reduce(weights: Weights) -> Values:
            mean = float(np.average(returns, weights=weights))
            return {"progress": self._placed(mean), "mean_return": mean}

        parts = tuple(
            Part(f"episode {number}", 100 * self._placed(total), f"return {total:.4g}")
            for number, total in enumerate(returns, start=1)
        )
        return Measurement(len(returns), reduce, parts=parts)

    def check(self, dataset: Dataset) -> list[str]:
        if dataset.problem.settings.protocol != "episodes":
            raise JudgementError(runs.BAD_SCORER, 'The metric robot needs protocol = "episodes".')
        return []

    def _placed(self, total: float) -> float:
        return min(max((total - self.floor) / (self.target - self.floor), 0.0), 1.0)
