"""Find the words of an instruction that each entry of its label came from."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from leitai.webnav.formats import NodeType
from leitai.webnav.planner.decoding import decode
from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.fields import Setting
from leitai.webnav.planner.habits.entries import OPTION_TYPES
from leitai.webnav.planner.habits.model import Entry, Node
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.reading import Reading

# Finding an entry is worth more than the scorer's dislike of its words, up to a point.
_REWARD = 30.0


def entry_of(setting: Setting, node: Node) -> Entry:
    """What a setting comes to in a label."""
    return Entry(
        node.key,
        node.spelling.write(setting.text),
        setting.path if node.type in OPTION_TYPES else (),
    )


def spelled(entries: Iterable[Entry]) -> list[str]:
    """The texts of some entries, at whose ends an instruction must be cut for them to be found."""
    return [fold(text) for entry in entries for text in (entry.text, *entry.path) if text]


class Alignment:
    """The candidates of one instruction that give only wanted entries. It keeps no others in memory."""

    def __init__(
        self,
        reading: Reading,
        candidates: Sequence[Candidate],
        wanted: Sequence[Entry],
        nodes: Mapping[str, Node],
    ) -> None:
        keys = {entry.key for entry in wanted}
        branches = [entry for entry in wanted if nodes[entry.key].type is NodeType.TREE]
        ancestors = (
            Entry(key, path=path[:depth]) for key, _, path in branches for depth in range(1, len(path))
        )
        allowed = {*wanted, *ancestors}

        def fits(setting: Setting) -> bool:
            return (
                setting.on
                and setting.control in keys
                and entry_of(setting, nodes[setting.control]) in allowed
            )

        self._reading = reading
        self._kept = [
            index for index, candidate in enumerate(candidates) if all(map(fits, candidate.settings))
        ]
        self._candidates = [candidates[index]._replace(parts=()) for index in self._kept]
        self._rewards = np.array([_reward(one, wanted, nodes) for one in self._candidates], dtype=np.float32)

    def best(self, scores: Floats) -> dict[int, Candidate]:
        """The candidates that give as many of the entries as can be had, by their place among all."""
        best = decode(self._reading, self._candidates, scores[self._kept] + self._rewards, _REWARD + 3)[0]
        return {self._kept[index]: self._candidates[index] for index in best.chosen}


def _reward(candidate: Candidate, wanted: Sequence[Entry], nodes: Mapping[str, Node]) -> float:
    found = sum(entry_of(setting, nodes[setting.control]) in wanted for setting in candidate.settings)
    # A known option is better learned as itself than as a text that happens to spell it.
    return _REWARD * found - _REWARD / 3 * (
        candidate.source is Source.TEXT and bool(candidate.settings[0].path)
    )
