"""Reads the scores that a Codabench scoring program wrote, as the columns of its leaderboard."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

import yaml
from pydantic import Field

from leitai.judge.catalogue import runs
from leitai.judge.problem import Dataset
from leitai.judge.scorer import Measurement, Scorer
from leitai.judge.settings import Table
from leitai.judge.verdict import JudgementError

COMPUTATIONS: dict[str, Callable[[list[float]], float]] = {
    "avg": fmean,
    "sum": math.fsum,
    "min": min,
    "max": max,
}


class Computed(Table):
    by: Literal["avg", "sum", "min", "max"]
    of: tuple[str, ...]


class Columns(Scorer):
    key: str
    direction: Literal["higher", "lower"] = "higher"
    columns: tuple[str, ...]
    hidden: tuple[str, ...] = ()
    computed: dict[str, Computed] = Field(default_factory=dict)

    @property
    def primary(self) -> str:
        return self.key

    @property
    def higher_is_better(self) -> bool:
        return self.direction == "higher"

    @property
    def percentage(self) -> bool:
        return False

    @property
    def withheld(self) -> tuple[str, ...]:
        return self.hidden

    def check(self, dataset: Dataset) -> list[str]:
        return []

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        values = self.values_in(predictions)
        return Measurement(0, lambda _: values)

    def values_in(self, output: Path) -> dict[str, float]:
        written = _written_scores(output)
        values: dict[str, float] = {}
        for key in self.columns:
            # A column with no number is left out, as Codabench shows it as n/a.
            with suppress(KeyError, TypeError, ValueError, OverflowError):
                if math.isfinite(value := float(written[key])):
                    values[key] = value
        for key, rule in self.computed.items():
            if operands := [values[name] for name in rule.of if name in values]:
                values[key] = COMPUTATIONS[rule.by](operands)
        if self.key not in values:
            raise JudgementError(
                runs.BAD_SCORER, f"It gave no finite number for {self.key!r}, which ranks entries."
            )
        return values


def _written_scores(output: Path) -> dict[str, Any]:
    for name, parse in (("scores.json", json.loads), ("scores.txt", yaml.safe_load)):
        if (output / name).is_file():
            with suppress(ValueError, yaml.YAMLError):
                if isinstance(scores := parse((output / name).read_bytes()), dict):
                    return {str(key): value for key, value in scores.items()}
            raise JudgementError(runs.BAD_SCORER, f"Its {name} does not map names to scores.")
    raise JudgementError(runs.BAD_SCORER, "It wrote neither scores.json nor scores.txt.")
