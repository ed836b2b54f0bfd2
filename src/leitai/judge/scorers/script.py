"""Scores with the problem's own scorer/score.py, in a sandbox of its own."""

import shutil
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from leitai.judge.catalogue import runs
from leitai.judge.problem import Dataset
from leitai.judge.scorer import Measurement, Scorer, Values, Weights
from leitai.judge.verdict import JudgementError
from leitai.sandbox import MB, Caps, Ending, Job, Mount, Usage, reserve_cores

SCRIPT = "scorer/score.py"
HARNESS = Path(__file__).with_name("script_harness.py")
COMMAND = ("python3", "harness.py")
REPORT_FOLDER = "report"
SCRATCH_MB = 1024
QUOTED_LOG_CHARACTERS = 2000


class Report(BaseModel):
    invalid: str | None = None
    values: dict[str, float | list[float]] = {}


class Script(Scorer):
    key: str = "score"
    direction: Literal["higher", "lower"] = "higher"
    scale: Literal["raw", "fraction", "percent"] = "raw"
    seconds: float = Field(default=120, gt=0)
    memory_mb: int = Field(default=2048, ge=16)

    @property
    def primary(self) -> str:
        return self.key

    @property
    def higher_is_better(self) -> bool:
        return self.direction == "higher"

    @property
    def percentage(self) -> bool:
        return self.scale != "raw" and self.higher_is_better

    def score(self, values: Values) -> float:
        return values[self.key] * (100 if self.scale == "fraction" else 1)

    def check(self, dataset: Dataset) -> list[str]:
        if not (dataset.problem.folder / SCRIPT).is_file():
            raise JudgementError(runs.BAD_SCORER, f"The problem has no {SCRIPT}.")
        return []

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        self.check(dataset)
        report = self._run(dataset, predictions)
        if report.invalid is not None:
            raise JudgementError(runs.NO_OUTPUT, report.invalid)
        if self.key not in report.values:
            raise JudgementError(
                runs.BAD_SCORER, f"It returned {sorted(report.values)}, but not {self.key!r}."
            )
        columns = {name: np.array(value) for name, value in report.values.items()}
        shape = columns[self.key].shape
        if shape == (0,) or any(column.shape != shape for column in columns.values()):
            raise JudgementError(runs.BAD_SCORER, "It must return numbers, or else lists of one length.")

        def reduce(weights: Weights) -> Values:
            return {
                name: np.average(row, weights=weights if shape else None) for name, row in columns.items()
            }

        return Measurement(shape[0] if shape else 0, reduce)

    def _run(self, dataset: Dataset, predictions: Path) -> Report:
        problem = dataset.problem
        mounts = [
            Mount(HARNESS, "harness.py"),
            Mount((problem.folder / SCRIPT).parent, "scorer"),
            Mount(dataset.answers, "answers"),
            *([Mount(dataset.inputs, "inputs")] if dataset.inputs.is_dir() else []),
        ]
        size = sum(path.stat().st_size for path in predictions.rglob("*"))
        caps = Caps(self.seconds, self.memory_mb, disk_mb=SCRATCH_MB + size // MB)
        with reserve_cores() as cores, problem.box(Job(COMMAND, cores, caps, mounts=mounts)) as box:
            # Copied, since a finished sandbox's folder can no longer be mounted.
            shutil.copytree(predictions, box.work / "predictions", copy_function=shutil.copyfile)
            (box.work / REPORT_FOLDER).mkdir()
            require_finished(box.run())
            try:
                return Report.model_validate_json((box.collect(REPORT_FOLDER) / "report.json").read_bytes())
            except (ValidationError, FileNotFoundError):
                raise JudgementError(
                    runs.BAD_SCORER, "score() must return a number, a list of numbers, or a dict of either."
                ) from None


def require_finished(usage: Usage) -> None:
    """A scoring program that does not end well is the problem's fault."""
    if usage.ending is not Ending.FINISHED:
        ending = usage.ending.name.lower().replace("_", " ")
        raise JudgementError(
            runs.BAD_SCORER, f"Its run ended: {ending}.\n{usage.log[-QUOTED_LOG_CHARACTERS:]}"
        )
