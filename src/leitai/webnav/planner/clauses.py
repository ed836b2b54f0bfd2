"""What else stands in a stretch's clause. A clause seldom asks for nothing, and seldom for two things."""

from collections.abc import Sequence
from itertools import accumulate

from leitai.webnav.planner.features import COUNTS, Part, flags, steps
from leitai.webnav.planner.reading import Reading

_JOINTS = {"stop", "then", "of", "and"}
_ENDS = {"stop", "edge"}
_LITERALS = {"digits", "latin", "quote"}
_STRENGTHS = (0.3, 0.45, 0.6, 0.8, 0.99)


class Clauses:
    def __init__(self, reading: Reading, content: Sequence[bool], counted: Sequence[str]) -> None:
        """For each token: whether it is `content` that nothing accounts for, and whether it is `counted`."""
        sentence, self._mentions = reading.sentence, reading.mentions
        symbols = [token.symbol for token in sentence.tokens]
        joints = [at for at, symbol in enumerate(symbols) if symbol in _JOINTS and not counted[at]]
        self._opens = [
            max((joint + 1 for joint in joints if joint < at), default=0) for at in range(len(symbols))
        ]
        self._closes = [
            min((joint for joint in joints if joint > at), default=len(symbols)) for at in range(len(symbols))
        ]
        self._symbols = [*symbols, "edge"]
        self._content = [0, *accumulate(content)]
        literal = (bool(kind) or symbol in _LITERALS for kind, symbol in zip(counted, symbols, strict=True))
        self._literals = [0, *accumulate(literal)]

    def is_in_head(self, index: int) -> bool:
        """Whether a token is in the noun after a 的, which as a rule names what is sought."""
        first, last = self._opens[index], self._closes[index]
        return (
            self._symbols[first - 1] == "of"
            and self._symbols[last] in _ENDS
            and self._literals[index] == self._literals[first]
        )

    def extent(self, start: int, end: int) -> Part:
        """Where a stretch stands in its clause, and whether it was dictated: 备注写 and then all the rest."""
        dictated, ends = self._symbols[start - 1] == "is", self._symbols[end] in _ENDS
        unfinished = self._content[self._closes[end - 1]] > self._content[end]
        return flags(
            in_head=self.is_in_head(start),
            part_of_head=self.is_in_head(start) and (start > self._opens[start] or unfinished),
            dictated_to_the_end=dictated and ends,
            dictated_in_part=dictated and unfinished,
            dictated_in_part_of_last=dictated
            and unfinished
            and self._symbols[self._closes[end - 1]] in _ENDS,
        )

    def beside(self, start: int, end: int) -> Part:
        first, last = self._opens[start], self._closes[end - 1]
        mentioned = max(
            (
                one.match.strength
                for one in self._mentions
                if (first <= one.start and one.end <= start) or (end <= one.start and one.end <= last)
            ),
            default=0,
        )
        content, literals = (
            totals[last] - totals[end] + totals[start] - totals[first]
            for totals in (self._content, self._literals)
        )
        return (
            *steps("beside.mentioned", mentioned, _STRENGTHS),
            *steps("beside.content", content, COUNTS[:4]),
            *flags(beside_a_literal=literals, whole_clause=(first, last) == (start, end)),
        )
