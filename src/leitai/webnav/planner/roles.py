"""What some words look like by themselves, whatever the form: a value, a caption, or the words around one."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from leitai.webnav.planner.encoder import Encoder, Floats
from leitai.webnav.planner.features import Part
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Span

ROLES = ("rolelead", "roletrail", "rolecaption", "roleoption", "rolevalue", "roletopic")
"""Each is a word of the vectors. A lead stands before a value, as 出自 does, and a trail after it."""

_TEMPERATURE = 0.1
_CHANCES = (0.05, 0.2, 0.5, 0.8)
_MOST_IN_A_FRAME = 3


def _chances_of(texts: list[str], encoder: Encoder) -> Floats:
    """For each text, the probability of each role."""
    vectors = encoder.embed([*ROLES, *texts])
    odds = np.exp(vectors[len(ROLES) :] @ vectors[: len(ROLES)].T / _TEMPERATURE)
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


class Roles:
    def __init__(self, reading: Reading, wanted: Iterable[Span]) -> None:
        """Knows each token, and the `wanted` stretches."""
        sentence, length = reading.sentence, len(reading.sentence)
        frames = [
            (at, at + size) for size in range(1, _MOST_IN_A_FRAME + 1) for at in range(length - size + 1)
        ]
        spans = list(dict.fromkeys([*frames, *wanted]))
        chances = _chances_of([sentence.folded(*span) for span in spans], reading.form.knowledge.roles)
        self._levels = dict(zip(spans, map(tuple, np.searchsorted(_CHANCES, chances).tolist()), strict=True))
        self._led, self._trailed = [0] * (length + 1), [0] * (length + 1)
        for start, end in frames:
            lead, trail, *_ = self._levels[start, end]
            self._led[end], self._trailed[start] = max(self._led[end], lead), max(self._trailed[start], trail)

    def of(self, name: str, span: Span) -> Part:
        return _features(name, ROLES, self._levels.get(span, ()))

    def around(self, name: str, cut: int) -> Part:
        """How much the words up to a cut look like a lead, and those from it like a trail."""
        return _features(name, ("led", "trailed"), (self._led[cut], self._trailed[cut]))

    def edges(self, start: int, end: int) -> Part:
        """How much a stretch seems to take in a lead or a trail, as 罗明之手 does."""
        sizes = range(1, min(end - start, _MOST_IN_A_FRAME + 1))
        lead = max((self._levels[start, start + size][0] for size in sizes), default=0)
        trail = max((self._levels[end - size, end][1] for size in sizes), default=0)
        return _features("holds", ("lead", "trail"), (lead, trail))


@cache
def _features(name: str, roles: tuple[str, ...], levels: tuple[int, ...]) -> Part:
    return tuple(
        f"{name}.{role}>{step}" for role, level in zip(roles, levels, strict=False) for step in range(level)
    )
