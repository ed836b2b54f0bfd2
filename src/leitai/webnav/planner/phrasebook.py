"""Phrases that are known to stand for one another, whatever the site."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Two rewordings of one text are less surely each other's than each is that text's.
_SECOND_HAND = 0.5
_DOUBT_PER_WITNESS = 0.4
_REMEMBERED_TEXTS = 20_000


class Phrasebook:
    """Each group is a folded text as a page has it, and then other ways to say it."""

    def __init__(self, groups: Iterable[Sequence[str]], *, mutual: bool = True) -> None:
        """Unless the groups are `mutual`, only a group's first text finds the others."""
        self.groups = [group for group in groups if len(group) > 1]
        self._holding: dict[str, list[Sequence[str]]] = defaultdict(list)
        for group in self.groups:
            for text in group if mutual else group[:1]:
                self._holding[text].append(group)
        self.others = lru_cache(_REMEMBERED_TEXTS)(self._others)

    def _others(self, text: str) -> dict[str, float]:
        """The other ways to say a text, each with how sure it is, from 0 to 1."""
        witnesses: dict[str, float] = defaultdict(float)
        for group in self._holding.get(text, ()):
            for other in group:
                witnesses[other] += 1 if group[0] in (text, other) else _SECOND_HAND
        return {other: 1 - _DOUBT_PER_WITNESS**count for other, count in witnesses.items() if other != text}
