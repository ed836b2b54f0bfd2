"""All the other words of a value's clause, against each caption: 拖到□才结清 points at 付款日期."""

from collections.abc import Iterable, Sequence
from functools import cache

from leitai.webnav.planner.encoder import BLANK
from leitai.webnav.planner.features import Part, steps
from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.sentence import Span

_JOINTS = {"stop", "then", "of", "and", "space", "bracket", "ask", "please"}
_LONGEST_SIDE = 8
_COSINES = (0, 0.1, 0.2, 0.3, 0.37, 0.44, 0.51, 0.58, 0.65, 0.75)
_LEADS = (-0.35, -0.25, -0.17, -0.1, -0.05, 0, 0.05, 0.1, 0.17, 0.25)


class Frames:
    def __init__(self, reading: Reading, values: Iterable[Span], counted: Sequence[str]) -> None:
        """No frame runs into a token that is `counted`, as part of a date or a number."""
        self._sentence, self._counted, self._form = reading.sentence, counted, reading.form
        self.before, self.after = cache(self._before), cache(self._after)
        self._rivals = [
            [other.index for other in reading.form.fields if other.role is one.role and _differ(one, other)]
            for one in reading.form.fields
        ]
        self._cosines: dict[str, list[float]] = {}
        self._compare([*{self._frame(*span) for span in values}])

    def of(self, start: int, end: int, field: Field) -> Part:
        frame = self._frame(start, end)
        if frame == BLANK:
            return ("unframed",)
        if frame not in self._cosines:
            self._compare([frame])
        cosines = self._cosines[frame]
        own, rivals = cosines[field.index], map(cosines.__getitem__, self._rivals[field.index])
        return (*steps("frame", own, _COSINES), *steps("frame.lead", own - max(rivals, default=0.2), _LEADS))

    def _compare(self, frames: list[str]) -> None:
        cosines = self._form.knowledge.surroundings.embed(frames) @ self._form.surroundings.T
        self._cosines.update(zip(frames, cosines.tolist(), strict=True))

    def _frame(self, start: int, end: int) -> str:
        return self.before(start) + BLANK + self.after(end)

    def _before(self, cut: int) -> str:
        sentence = self._sentence
        first = last = cut - (sentence.symbol(cut - 1) in ("quote", "space"))
        while not self._ends_a_side(first - 1):
            first -= 1
        # The 是 of 必须是 belongs to no frame.
        first += first < last and sentence.tokens[first].text == "是"
        return sentence.folded(first, last)[-_LONGEST_SIDE:]

    def _after(self, cut: int) -> str:
        sentence = self._sentence
        first = last = cut + (sentence.symbol(cut) == "quote")
        while not self._ends_a_side(last) or self._splits_a_verb(last):
            last += 1
        return sentence.folded(first, last)[:_LONGEST_SIDE]

    def _ends_a_side(self, token: int) -> bool:
        symbol = self._sentence.symbol(token)
        if symbol in ("edge", "quote") or self._counted[token]:
            return True
        return symbol in _JOINTS and "known" not in map(self._sentence.cut, (token, token + 1))

    def _splits_a_verb(self, token: int) -> bool:
        """As 的 does in 周一报的名."""
        sentence = self._sentence
        return (
            sentence.symbol(token) == "of"
            and not self._ends_a_side(token + 1)
            and len(sentence.tokens[token + 1].text) == 1
            and self._ends_a_side(token + 2)
        )


def _differ(one: Field, other: Field) -> bool:
    return other.caption != one.caption and other is not one.lower and other is not one.upper
