"""Who words an invented instruction, and the values that the words stand for."""

import re
from dataclasses import dataclass
from datetime import date
from random import Random

import rjieba

from leitai.webnav.controls import OptionPath
from scripts.planner.material import PHRASING, FieldSpec, draw

FORMAL_SHARE = 0.35
FREEDOMS, FORMAL_FREEDOMS = (0.15, 0.45, 0.55, 0.65), (0.05, 0.05, 0.15, 0.4)
TODAY = date(2023, 6, 14)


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


Clause = list[str | Value]


class Speaker:
    """Writes the clauses of one instruction."""

    def __init__(self, random: Random, topic: str) -> None:
        self.random, self.topic = random, topic
        self.page_words: list[str] = []
        self.captions: list[str] = []
        formal = self.chance(FORMAL_SHARE)
        self.lists = PHRASING | PHRASING["formal"] if formal else PHRASING
        self.freedom = random.choice(FORMAL_FREEDOMS if formal else FREEDOMS)
        """How often the speaker's words are not the page's."""
        self.in_a_template = False
        """The words around each value are given, so a clause is its value alone."""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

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
        caption = self.random.choice(spec.synonyms) if reworded else spec.caption
        if self.chance(0.15):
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
        return self.random.choice(spec.clauses) if own else self.pick(*lists)

    def quoted(self, value: Value, probability: float) -> Clause:
        opening, closing = (self.pick("quotes") if self.chance(probability) else "{v}").split("{v}")
        return [opening, value, closing]
