"""Phrases that are known to stand for one another, or to differ, whatever the site."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

# Two rewordings of one text are less surely each other's than each is that text's.
_SECOND_HAND = 0.5
_DOUBT_PER_WITNESS = 0.4
_REMEMBERED_TEXTS = 20_000


class Phrasebook:
    """Each line is a group, parted by tabs: a folded text as a page has it, and other ways to say it.

    An empty line ends a family of groups that differ in meaning, such as the options of one field.
    """

    def __init__(self, lines: Sequence[str], *, mutual: bool = True) -> None:
        """Unless the groups are `mutual`, only a group's first text finds the others."""
        self.lines = lines
        keys = lines if mutual else [line.partition("\t")[0] for line in lines]
        # Sorted hashes load in a fraction of the time and memory that a dictionary of every phrase takes.
        hashes = np.fromiter(map(hash, "\t".join(keys).split("\t") if keys else ()), np.int64)
        order = np.argsort(hashes)
        self._hashes = hashes[order]
        self._owners = np.repeat(np.arange(len(keys)), [key.count("\t") + 1 for key in keys])[order]
        self._families = np.cumsum([not line for line in lines])
        remembered = lru_cache(_REMEMBERED_TEXTS)
        self.others, self.uses = remembered(self._others), remembered(self._uses)

    def times_apart(self, first: str, second: str) -> int:
        """How many families give two texts different meanings."""
        few, many = sorted(map(self.uses, (first, second)), key=len)
        return sum(many.get(family, line) != line for family, line in few.items())

    def _uses(self, text: str) -> dict[int, int]:
        """For each family that has a text, the line that it stands in."""
        first, last = self._hashes.searchsorted([hash(text), hash(text) + 1])
        owners = np.sort(self._owners[first:last])
        return dict(zip(self._families[owners].tolist(), owners.tolist(), strict=True))

    def _others(self, text: str) -> dict[str, float]:
        """The other ways to say a text, each with how sure it is, from 0 to 1."""
        witnesses: dict[str, float] = defaultdict(float)
        for owner in self.uses(text).values():
            group = self.lines[owner].split("\t")
            for other in group:
                witnesses[other] += 1 if group[0] in (text, other) else _SECOND_HAND
        return {other: 1 - _DOUBT_PER_WITNESS**count for other, count in witnesses.items() if other != text}
