"""Features of the very words around a candidate, which only one site's demonstrations can weigh."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.features import Part
from leitai.webnav.planner.fields import key_of
from leitai.webnav.planner.habits.model import Node, Site
from leitai.webnav.planner.lexicon import value_tags
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.scorer import Scorer

_WIDTHS = (1, 2, 3, 5)
_LONGEST_LENGTH = 8


def known_phrases(nodes: Iterable[Node]) -> frozenset[str]:
    return frozenset(text for node in nodes for text in node.texts)


def site_scorer(site: Site) -> Scorer:
    weights: Floats = np.array(list(site.weights.values()), dtype=np.float32).reshape(-1, 1)
    return Scorer(
        {feature: row for row, feature in enumerate(site.weights)}, weights, np.zeros(0, np.float32)
    )


def describe(
    reading: Reading, candidates: Sequence[Candidate], nodes: Iterable[Node]
) -> list[tuple[Part, ...]]:
    """Each candidate's general features, which a site may weigh anew, and those of its wording."""
    wording = _Wording(reading, nodes)
    return [(*candidate.parts, *wording.parts(candidate)) for candidate in candidates]


class _Wording:
    def __init__(self, reading: Reading, nodes: Iterable[Node]) -> None:
        self._reading, self._sentence = reading, reading.sentence
        self._text = re.sub(r"\d", "0", reading.sentence.text)
        self._known = {node.key: frozenset(node.texts) for node in nodes}
        self._all_known = frozenset().union(*self._known.values())
        self._left, self._right = cache(self._to_the_left), cache(self._to_the_right)

    def parts(self, candidate: Candidate) -> tuple[Part, ...]:
        start, end = self._sentence.cuts[candidate.start], self._sentence.cuts[candidate.end]
        words = self._text[start:end]
        if candidate.source is Source.FILLER:
            return (
                (
                    f"filler|{words}",
                    f"filler|{self._text[max(start - 1, 0) : end]}<",
                    f"filler|{self._text[start : end + 1]}>",
                ),
            )
        anywhere = (self._left("", start), self._right("", end))
        if not candidate.settings:
            return anywhere
        first = candidate.settings[0]
        key = key_of(self._reading.form.controls[first.control])
        said = self._sentence.text[start:end]
        own = [f"{key}|{candidate.source}|{len(candidate.settings)}|{first.on}"]
        if candidate.source is Source.TEXT:
            own += self._typed(key, said, words)
        elif first.path:
            own += [
                f"{key}|{first.path[-1]}|{said}",
                f"{key}|said as written|{said == first.path[-1].lower()}",
            ]
        return (*anywhere, self._left(key, start), self._right(key, end), tuple(own))

    def _typed(self, key: str, said: str, words: str) -> list[str]:
        known = (
            "here"
            if said in self._known.get(key, ())
            else "elsewhere"
            if said in self._all_known
            else "nowhere"
        )
        return [
            f"known {known}",
            f"{key}|known {known}",
            f"{key}|length {min(len(words), _LONGEST_LENGTH)}",
            *(f"{key}|value {tag}" for tag in value_tags(said)),
            *(
                f"{key}|{piece}"
                for piece in (f"^{words[:1]}", f"^{words[:2]}", f"{words[-1:]}$", f"{words[-2:]}$")
            ),
        ]

    def _to_the_left(self, key: str, start: int) -> Part:
        before = f"^{self._text[:start]}"
        return (*{f"{key}|{before[-width:]}[": None for width in _WIDTHS}, f"{key}|[{self._text[start]}")

    def _to_the_right(self, key: str, end: int) -> Part:
        after = f"{self._text[end:]}$"
        return (*{f"{key}|]{after[:width]}": None for width in _WIDTHS}, f"{key}|{self._text[end - 1]}]")
