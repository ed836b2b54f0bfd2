"""Features of the very words around a candidate, which only one site's demonstrations can weigh."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from math import log1p

import rjieba

from leitai.webnav.planner.features import COARSE_SHARES, Part, steps
from leitai.webnav.planner.fields import key_of
from leitai.webnav.planner.habits.model import Node
from leitai.webnav.planner.lexicon import value_tags
from leitai.webnav.planner.proposals import Candidate, Source
from leitai.webnav.planner.reading import Reading

_WIDTHS = (1, 2, 3, 5)
_LONGEST_LENGTH = 8
# Above 1, because such a box also escapes the weights that hold back each known one.
_WARINESS = 3
_AGAINST_A_GUESS = 2.0


def known_phrases(nodes: Iterable[Node]) -> frozenset[str]:
    return frozenset(text for node in nodes for text in (*node.texts, *node.edges))


def filler_after(character: str, word: str) -> str:
    return f"filler|{character}<{word}"


def describe(
    reading: Reading, candidates: Sequence[Candidate], nodes: Sequence[Node]
) -> list[tuple[Part, ...]]:
    """Each candidate's general features, to be weighed anew, and its wording on the known `nodes`."""
    wording = _Wording(reading, nodes)
    return [(*candidate.parts, *wording.parts(candidate)) for candidate in candidates]


def strangeness(reading: Reading, candidates: Sequence[Candidate], nodes: Sequence[Node]) -> list[float]:
    """The log odds against a box that no demonstration used, unless it is named. Fitting never meets one."""
    known, odds = {node.key for node in nodes}, _WARINESS * log1p(sum(len(node.texts) for node in nodes))
    named = {cue.field for cue in reading.cues if cue.match.letters == 1 and cue.match.kind == "full"}
    unused = {
        field.index
        for field in reading.form.fields
        if field.is_box and key_of(field.control) not in known and field not in named
    }
    return [odds * any(setting.field in unused for setting in one.settings) for one in candidates]


def looseness(reading: Reading, candidates: Sequence[Candidate], nodes: Sequence[Node]) -> list[float]:
    """The log odds against a guess by meaning alone, in an open list whose options were always spelled."""
    spelled = {node.key for node in nodes if node.options and not node.aliases}
    lists = {one.index for one in reading.form.fields if one.takes_text and key_of(one.control) in spelled}

    def is_guess(candidate: Candidate) -> bool:
        paths = (one.path for one in candidate.settings if one.path and one.field in lists)
        return any(
            set(path[-1].lower()).isdisjoint(reading.sentence.folded(*candidate[:2])) for path in paths
        )

    return [_AGAINST_A_GUESS * is_guess(one) for one in candidates]


class _Wording:
    def __init__(self, reading: Reading, nodes: Sequence[Node]) -> None:
        self._reading, self._sentence = reading, reading.sentence
        self._text = re.sub(r"\d", "0", reading.sentence.text)
        self._known = {node.key: frozenset(node.texts) for node in nodes}
        self._all_known = frozenset().union(*self._known.values())
        values = {node.key: [*node.texts, *(path[-1] for path in node.options)] for node in nodes}
        open_keys = {key_of(field.control) for field in reading.form.fields if field.takes_text}
        self._vectors = {
            key: reading.form.knowledge.general.embed(own)
            for key, own in values.items()
            if own and key in open_keys
        }
        self._nearness, self._echo = cache(self._nearest_values), cache(self._caption_echo)
        self._left, self._right = cache(self._to_the_left), cache(self._to_the_right)

    def parts(self, candidate: Candidate) -> tuple[Part, ...]:
        start, end = self._sentence.cuts[candidate.start], self._sentence.cuts[candidate.end]
        words = self._text[start:end]
        if candidate.source is Source.FILLER:
            before, after = self._text[start - 1 : start], self._text[end : end + 1]
            return ((f"filler|{words}", filler_after(before, words), f"filler|{words}>{after}"),)
        anywhere: tuple[Part, ...] = (self._left("", start), self._right("", end))
        if not candidate.settings:
            return anywhere
        first = candidate.settings[0]
        anywhere += (self._echo(first.field),)
        key = key_of(self._reading.form.controls[first.control])
        said = self._sentence.text[start:end]
        own = [f"{key}|{candidate.source}|{len(candidate.settings)}|{first.on}"]
        if candidate.source is Source.TEXT or first.path:
            own += self._shape(key, said, words)
        if candidate.source is Source.TEXT:
            own += self._familiarity(key, said)
        elif first.path:
            own += [
                f"{key}|{first.path[-1]}|{said}",
                f"{key}|said as written|{said == first.path[-1].lower()}",
            ]
        return (*anywhere, self._left(key, start), self._right(key, end), tuple(own))

    def _caption_echo(self, index: int) -> Part:
        """How much of a box's caption is anywhere in the instruction, in whatever order."""
        field = self._reading.form.fields[index]
        if not (field.is_box and field.names):
            return ()
        words = [word for word in rjieba.cut(field.names[0].text) if len(word) > 1]
        found = sum(word in self._sentence.text for word in words)
        return (f"caption words said {min(found, 2)}, unsaid {min(len(words) - found, 2)}",)

    def _familiarity(self, key: str, said: str) -> list[str]:
        known = f"here {said in self._known.get(key, ())}, anywhere {said in self._all_known}"
        return [
            f"known {known}",
            f"{key}|known {known}",
            *steps("like known", self._nearness(said).get(key, 0), COARSE_SHARES),
        ]

    def _nearest_values(self, said: str) -> dict[str, float]:
        """How near in meaning a text is to the values that each node has had."""
        vector = self._reading.form.knowledge.general.embed([said])[0]
        return {key: float((vectors @ vector).max()) for key, vectors in self._vectors.items()}

    def _shape(self, key: str, said: str, words: str) -> list[str]:
        return [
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
