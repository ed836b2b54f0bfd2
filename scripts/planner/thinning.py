"""Most candidates are hopeless stretches of text, and a sample of them teaches as much as all."""

from collections.abc import Sequence
from functools import cache
from random import Random

from leitai.webnav.planner.proposals import Allowed
from leitai.webnav.planner.reading import Reading

NEAR_SHARE, REMOTE_SHARE = 0.6, 0.2
TEMPTING = 0.002
"""The tagger's chance from which a stretch is always kept."""


def thinned(reading: Reading, values: Sequence[tuple[int, int]], random: Random) -> Allowed:
    """`values` gives each value's first character, and the one after its last."""
    cuts, tags = reading.sentence.cuts, reading.tags

    @cache
    def share(start: int, end: int) -> float:
        shifts = [(abs(cuts[start] - first), abs(cuts[end] - last)) for first, last in values]
        if any(max(own) <= 1 for own in shifts) or (start, end) in reading.stretches.phrases:
            return 1
        if tags and tags.chance(start, end) >= TEMPTING:
            return 1
        return NEAR_SHARE if end - start == 1 or any(0 in own for own in shifts) else REMOTE_SHARE

    return lambda _, start, end: random.random() < share(start, end)
