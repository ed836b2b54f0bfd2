"""Who words an invented instruction, and the values that the words stand for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random

import rjieba

from leitai.webnav.controls import OptionPath
from scripts.planner.material import PHRASING, FieldSpec, draw

TODAY = date(2023, 6, 14)
# Each rewording of a thing is this much rarer than the one before it.
RARER = 0.75


@dataclass(frozen=True)
class Manner:
    share: float
    freedoms: tuple[float, ...]
    """How often a speaker's words are not the page's."""
    oddness: float
    """Scales the chance of whatever is unusual, in the instruction and on the page."""


# Most people are tidy. A network that meets only odd instructions is unsure of the plain ones.
MANNERS = {
    "tidy": Manner(0.5, (0.3, 0.5, 0.65), 0.2),
    "formal": Manner(0.27, (0.05, 0.05, 0.15, 0.4), 0.8),
    "loose": Manner(0.23, (0.15, 0.45, 0.55, 0.65), 1),
}


@dataclass(frozen=True)
class Value:
    """Words that fill some controls. With no controls, they ask for what the page does not offer."""

    words: str
    controls: tuple[str, ...] = ()
    paths: tuple[OptionPath, ...] = ()
    on: bool = True
    typed: bool = False
    withdrawn: bool = False
    """The 不要A of 不要A，要B, which sets nothing."""
    idle: bool = False
    """If the planner cannot see what the words pick, it may pass them by, as it does a topic or 随便."""


Clause = list[str | Value]


class Speaker:
    """Writes the clauses of one instruction."""

    def __init__(self, random: Random, topics: Sequence[str]) -> None:
        self.random = random
        self.page_words: list[str] = []
        self.captions: list[str] = []
        [name] = random.choices([*MANNERS], [manner.share for manner in MANNERS.values()])
        self.lists = PHRASING | PHRASING.get(name, {})
        self.freedom, self._oddness = random.choice(MANNERS[name].freedoms), MANNERS[name].oddness
        self.topic = self.one_of(topics)
        self.in_a_template = False
        """The words around each value are given, so a clause is its value alone."""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def oddly(self, probability: float) -> bool:
        return self.chance(probability * self._oddness)

    def one_of(self, wordings: Sequence[str]) -> str:
        """The material gives the usual wordings first."""
        return self.random.choices(wordings, [RARER**place for place in range(len(wordings))])[0]

    def varies(self, probability: float) -> bool:
        """Whether to use a wording that needs a frame of its own."""
        return not self.in_a_template and self.chance(probability)

    def pick(self, *lists: str) -> str:
        return str(self.random.choice([pattern for name in lists for pattern in self.lists[name]]))

    def fill(self, pattern: str, caption: str = "") -> str:
        pattern = re.sub(r"\{word\}", lambda _: draw("word", self.random), pattern)
        return pattern.replace("{t}", self.topic).replace("{c}", caption)

    def frame(self, pattern: str, spec: FieldSpec, *values: str | Value) -> Clause:
        if self.in_a_template:
            return list(values)
        unspeakable = spec.caption.startswith("请") or "/" in spec.caption
        reworded = spec.synonyms and (unspeakable or self.chance(self.freedom))
        caption = self.one_of(spec.synonyms) if reworded else spec.caption
        if self.oddly(0.15):
            # One word of the caption, where no other field has it.
            own = [
                word
                for word in rjieba.cut(spec.caption)
                if len(word) > 1 and sum(word in other for other in self.captions) == 1
            ]
            caption = self.random.choice(own or [caption])
        before, after = self.fill(pattern, caption.removeprefix("请输入")).split("{v}")
        return [before, *values, after]

    def own_or(self, spec: FieldSpec, *lists: str) -> str:
        """One of the field's own clauses, or a general one."""
        own = spec.clauses and self.chance(self.freedom)
        return self.one_of(spec.clauses) if own else self.pick(*lists)

    def quoted(self, value: Value, probability: float) -> Clause:
        opening, closing = (
            self.pick("quotes") if self.oddly(probability) or self.chance(0.03) else "{v}"
        ).split("{v}")
        return [opening, value, closing]
