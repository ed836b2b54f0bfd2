"""What a scorer is. Packages register theirs under the entry point group `leitai.scorers`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from leitai.judge.result import Chart, Part

if TYPE_CHECKING:
    from leitai.judge.problem import Dataset

Weights = NDArray[np.float64]
Values = Mapping[str, float]


@dataclass(frozen=True)
class Measurement:
    """A submission's statistics per sample (a row or a file), and the way to total them.

    Splits and resamples only change the weights given to `reduce`, one per sample. The samples' number, order
    and strata must follow from the answers alone, so that every submission gets the same split. A scorer that
    has only totals sets `samples` to 0 and ignores the weights: it gets no split and no interval.
    """

    samples: int
    reduce: Callable[[Weights], Values]
    strata: NDArray[Any] | None = None  # each sample's class, where there are classes
    parts: tuple[Part, ...] = ()
    charts: tuple[Chart, ...] = ()


class Scorer(BaseModel, ABC):
    """Compares predictions with answers. Its fields are the options of the problem's `metric` table."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @property
    @abstractmethod
    def primary(self) -> str:
        """The name of the value that ranks submissions."""

    @property
    def higher_is_better(self) -> bool:
        return True

    @property
    def percentage(self) -> bool:
        """Whether the score runs from 0 to 100, so that tiers apply."""
        return True

    @property
    def withheld(self) -> tuple[str, ...]:
        """The values that entrants see only with the private score."""
        return ()

    def score(self, values: Values) -> float:
        """The score as shown, from the raw values."""
        return 100 * values[self.primary] if self.percentage else values[self.primary]

    @abstractmethod
    def measure(self, dataset: "Dataset", predictions: Path) -> Measurement:
        """Read the folder `predictions`, whose contents are untrusted but are only plain files and folders.

        Raises JudgementError: with an OE reason when nothing can be scored, or a DE one for bad answers.
        """

    @abstractmethod
    def check(self, dataset: "Dataset") -> list[str]:
        """Read every answer, raise JudgementError as `measure` would, and return remarks for the author."""
