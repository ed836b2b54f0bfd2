"""The stretches of an instruction that could be a name, and those that look like one whole value."""

import re
from collections.abc import Iterator

from leitai.webnav.planner.form import Form
from leitai.webnav.planner.likeness import Texts
from leitai.webnav.planner.sentence import Sentence, Span
from leitai.webnav.planner.tagger import Tags

_LONGEST_STRETCH = 12
_OUTSIDE_A_NAME = {"stop", "of", "quote", "space"}
_PUNCTUATION = re.compile(r"[,;。:\"'“”]")
_JOINTS = {"edge", "stop", "then", "of", "and", "about", "quote", "space", "bracket"}
_BEFORE, _AFTER = _JOINTS | {"is", "ask", "please"}, _JOINTS | {"what", "is"}
_LONGEST_WITH_OF = 9
_LEAST_CHANCE = 0.04


class Stretches(Texts):
    def __init__(self, sentence: Sentence, form: Form, tags: Tags | None) -> None:
        self.spans = list(_spans(sentence, form))
        super().__init__([sentence.folded(*span) for span in self.spans], form.knowledge.meanings)
        self.rows = {span: row for row, span in enumerate(self.spans)}
        self.phrases = {
            span
            for span in self.spans
            if _stands_apart(sentence, *span) or (tags and tags.chance(*span) >= _LEAST_CHANCE)
        }
        """Those that fill a clause or the place of a value in one, or that the tagger takes for a value."""


def _spans(sentence: Sentence, form: Form) -> Iterator[Span]:
    for start in range(len(sentence)):
        ordinary = sentence.symbol(start) not in _OUTSIDE_A_NAME
        for end in range(start + 1, len(sentence) + 1):
            text, last = sentence.folded(start, end), sentence.tokens[end - 1]
            ordinary = ordinary and len(text) <= _LONGEST_STRETCH and not _PUNCTUATION.search(last.text)
            ordinary = ordinary and (last.symbol, last.cut) != ("and", "between")
            if (
                (ordinary and last.symbol not in _OUTSIDE_A_NAME)
                or text in form.phrases
                or text in form.rewordings
            ):
                yield start, end


def _stands_apart(sentence: Sentence, start: int, end: int) -> bool:
    """One 的 may stand inside a short phrase, as in 靠码头的安排."""
    symbol = sentence.symbol
    if symbol(start - 1) not in _BEFORE or symbol(end) not in _AFTER:
        return False
    inner = [
        symbol(at) for at in range(start, end) if sentence.cut(at) == "between" and symbol(at) in _JOINTS
    ]
    short = sentence.cuts[end] - sentence.cuts[start] <= _LONGEST_WITH_OF
    return symbol(start) not in _BEFORE and symbol(end - 1) not in _AFTER and inner in ([], ["of"] * short)
