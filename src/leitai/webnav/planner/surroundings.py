"""How far the words on either side of a value point at each field, as 发往 does at 目的地."""

from collections.abc import Iterator

import numpy as np

from leitai.webnav.planner.encoder import BLANK, Floats
from leitai.webnav.planner.features import COSINES, GAPS, Part, steps
from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Sentence, Span

_MOST_TOKENS = 3
_MOST_CHARACTERS = 5
_ENDS_A_FRAME = {"stop", "of", "quote", "space", "digits"}


class Surroundings:
    def __init__(self, reading: Reading) -> None:
        sentence, form = reading.sentence, reading.form
        spans = list(_frames(sentence))
        self._rows = {span: row for row, span in enumerate(spans)}
        words = [sentence.folded(*span) for span in spans]
        framed = [*(text + BLANK for text in words), *(BLANK + text for text in words)]
        leading, trailing = np.split(form.knowledge.surroundings.embed(framed) @ form.surroundings.T, 2)
        self._alone = {"leads": _best(leading), "trails": _best(trailing)}
        before, after = np.zeros((2, len(sentence) + 1, len(form.fields)), np.float32)
        # A quotation mark stands between a value and its frame.
        quoted = [[sentence.symbol(token) == "quote" for token in (start - 1, end)] for start, end in spans]
        for (start, end), (closed, opened), lead, trail in zip(spans, quoted, leading, trailing, strict=True):
            np.maximum(before[end + opened], lead, out=before[end + opened])
            np.maximum(after[start - closed], trail, out=after[start - closed])
        self._sides = {"lead": (before.tolist(), _best(before)), "trail": (after.tolist(), _best(after))}

    def pointing(self, side: str, cut: int, field: Field) -> Part:
        """`side` is "lead" for the words up to a cut, and "trail" for those from it."""
        cosines, best = self._sides[side]
        own = cosines[cut][field.index]
        return *steps(side, own, COSINES), *steps(f"{side}.behind", best[cut] - own, GAPS)

    def framing(self, token: int) -> Part:
        """How much one token looks like part of any field's frame."""
        row = self._rows.get((token, token + 1))
        sides = self._alone.items() if row is not None else ()
        return tuple(step for name, best in sides for step in steps(name, best[row or 0], COSINES))


def _best(cosines: Floats) -> list[float]:
    return list(cosines.max(axis=1, initial=0).tolist())


def _frames(sentence: Sentence) -> Iterator[Span]:
    for start in range(len(sentence)):
        for end in range(start + 1, min(start + _MOST_TOKENS, len(sentence)) + 1):
            too_long = sentence.cuts[end] - sentence.cuts[start] > _MOST_CHARACTERS
            if too_long or sentence.symbol(end - 1) in _ENDS_A_FRAME:
                break
            yield start, end
