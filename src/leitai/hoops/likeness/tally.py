"""Histograms of every measure for every player, to which any amount of play can be added."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from leitai.hoops.kit.roster import CHARACTERS
from leitai.hoops.likeness.measures import MEASURES, Counts
from leitai.hoops.likeness.track import Track

# The original game has more players than these five, and recordings show them.
OTHERS = "others"
PLAYER_NAMES = (*(player.name for player in CHARACTERS), OTHERS)
_ROW_OF_CHARACTER = {player.id: row for row, player in enumerate(CHARACTERS)}


def _empty() -> dict[str, Counts]:
    return {measure.name: np.zeros((len(PLAYER_NAMES), len(measure.labels) + 1)) for measure in MEASURES}


@dataclass
class Tally:
    """Each measure has a table with a row for each player.

    A row holds the count of each bin, and last the sum of squares of each track's total, which shows whether
    the counts come from many tracks or from a few. So rows, and whole tallies, can simply be added.
    """

    tables: dict[str, Counts] = field(default_factory=_empty)
    frames: float = 0  # of the players whose actions are known
    tracks: int = 0

    def add(self, tracks: Iterable[Track]) -> Self:
        for track in tracks:
            row = _ROW_OF_CHARACTER.get(track.character, PLAYER_NAMES.index(OTHERS))
            for measure in MEASURES:
                counts = measure.count(track)
                self.tables[measure.name][row] += np.append(counts, counts.sum() ** 2)
            if track.actions is not None:
                self.frames += int(track.live.sum())
                self.tracks += 1
        return self
