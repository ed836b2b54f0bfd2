"""The share of games that an entry wins against the baseline. A draw counts as half."""

from pathlib import Path

import numpy as np

from leitai.judge.game import AWAY, HOME
from leitai.judge.problem import Dataset
from leitai.judge.protocols.match import games_in, require_match
from leitai.judge.replay import home_score_of
from leitai.judge.result import Part
from leitai.judge.scorer import Measurement, Scorer, Values, Weights

NAMES = ("win_rate", "points", "points_against", "timeouts")


class WinRate(Scorer):
    @property
    def primary(self) -> str:
        return "win_rate"

    def measure(self, dataset: Dataset, predictions: Path) -> Measurement:
        rows = []
        for side, replay in games_in(dataset, predictions):
            won = home_score_of(replay) if side == HOME else 1 - home_score_of(replay)
            rows.append(
                (won, replay["score"][side], replay["score"][AWAY - side], len(replay["timeouts"][side]))
            )

        def reduce(weights: Weights) -> Values:
            return dict(zip(NAMES, np.average(rows, axis=0, weights=weights), strict=True))

        parts = tuple(
            Part(
                f"game {number}", 100 * won, f"{ours:g}–{theirs:g}" + (f", late {late} times" if late else "")
            )
            for number, (won, ours, theirs, late) in enumerate(rows, start=1)
        )
        return Measurement(len(rows), reduce, parts=parts)

    def check(self, dataset: Dataset) -> list[str]:
        require_match(dataset)
        return []
