"""An instruction cut into tokens, at every place where a value or a caption might start or end."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

import rjieba

from leitai.errors import LeitaiError
from leitai.webnav.planner.amounts import find_amounts
from leitai.webnav.planner.lexicon import FULL_NAME, FUNCTION_WORDS, fold
from leitai.webnav.planner.periods import find_periods

MAX_CHARACTERS = 500
_LONGEST_FUNCTION_WORD = max(map(len, FUNCTION_WORDS))
_FUNCTION_WORD = re.compile("|".join(map(re.escape, sorted(FUNCTION_WORDS, key=len, reverse=True))))
_CODE = re.compile(r"[a-z\d](?:[a-z\d_.@/:#&+-]*[a-z\d])?")
_GENDERED = re.compile("[男女](?![男女朋主])..+")
_ALWAYS_APART = re.compile(r"[的为是叫]|以(?=[^,;。]{2,24}为)|[一-龥](?=[a-z][a-z\d]{5,6}(?![a-z\d]))")
# People type curly quotation marks either way round.
_QUOTED = re.compile(r"[\"“”][^\"“”]*[\"“”]|['‘’][^'‘’]*['‘’]|「[^」]*」|《[^》]*》|【[^】]*】|『[^』]*』")
_WORD_CLASSES = {"nr": "person", "ns": "place", "nt": "name", "nz": "name", "en": "latin", "vn": "n"}

Span = tuple[int, int]
"""A first token, and the token after the last."""


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    function: str
    """The class of the function word that it is, or is part of. Empty for other words."""
    word_class: str
    cut: str
    """How its start cuts the text: between words, or inside a `known` word, a `guessed` one or a `code`."""

    @property
    def symbol(self) -> str:
        return self.function or self.word_class


class Sentence:
    def __init__(
        self,
        instruction: str,
        today: date,
        phrases: Iterable[str],
        guesses: Iterable[str] = (),
        cuts: Iterable[int] = (),
    ) -> None:
        """Cut an instruction. Wherever one of `phrases` occurs, it starts and ends on a cut.

        So does one of `guesses`, unless it is a lone character of a known word, as 标 is of 商标.
        Further `cuts` count unless they split a number, a Latin word or a date.
        """
        self.original = instruction
        self.text = text = readable(instruction)
        self.today = today
        periods, amounts = find_periods(text, today), find_amounts(text)
        quotes = [(found.start() + 1, found.end() - 1) for found in _QUOTED.finditer(text)]
        spoken = [*periods, *(part for period in periods for part in period.parts)]
        words = segmented(text)
        whole = {at for start, end in words if rjieba.has_word(text[start:end]) for at in range(start, end)}
        named = [*_occurrences(text, phrases)]
        named += [
            (start, end)
            for start, end in _occurrences(text, guesses)
            if end - start > 1 or start not in whole
        ]
        spans = [
            *words,
            *quotes,
            *((start - 1, end + 1) for start, end in quotes),
            *named,
            *(link.span() for _, end in named if (link := _FUNCTION_WORD.match(text, end))),
            *_function_cuts(text, words),
        ]
        spans += [(period.start, period.end) for period in spoken]
        # 张三 and 一般 hold no number.
        amounts = [a for a in amounts if a.unit or a.scaled or a.low != a.high or (a.start, a.end) in words]
        spans += [(amount.start, amount.end) for amount in amounts]
        spans += [found.span() for start, _ in words if (found := FULL_NAME.match(text, start))]
        dated = {at for period in periods for at in range(period.start, period.end)}
        further = (cut for cut in cuts if cut not in dated and not _inside_a_run(text, cut))
        self.cuts = sorted({0, len(text), *further, *(edge for span in spans for edge in span)})
        self.token_at = {cut: index for index, cut in enumerate(self.cuts)}
        self.periods = {self._span(period.start, period.end): period for period in periods}
        self.amounts = {self._span(amount.start, amount.end): amount for amount in amounts}
        self.quotes = {self._span(start, end) for start, end in quotes if start < end}
        self.blanks = {self._span(start - 1, end + 1) for start, end in quotes if start == end}
        """Quotation marks around nothing, which ask for an empty box."""
        self.tokens = self._tokens(words)

    def __len__(self) -> int:
        return len(self.tokens)

    def folded(self, start: int, end: int) -> str:
        return self.text[self.cuts[start] : self.cuts[end]]

    def words(self, start: int, end: int) -> str:
        """Tokens as the user typed them."""
        return self.original[self.cuts[start] : self.cuts[end]]

    def symbol(self, index: int) -> str:
        return self.tokens[index].symbol if 0 <= index < len(self.tokens) else "edge"

    def cut(self, index: int) -> str:
        return self.tokens[index].cut if index < len(self.tokens) else "between"

    def _span(self, start: int, end: int) -> Span:
        return self.token_at[start], self.token_at[end]

    def _tokens(self, words: dict[tuple[int, int], str]) -> list[Token]:
        functions = self._functions()
        tokens = []
        for (start, end), word_class in words.items():
            word = self.text[start:end]
            inside = "code" if word.isascii() else "known" if rjieba.has_word(word) else "guessed"
            for index in range(self.token_at[start], self.token_at[end]):
                cut = "between" if self.cuts[index] == start else inside
                tokens.append(Token(self.folded(index, index + 1), functions[index], word_class, cut))
        return tokens

    def _functions(self) -> list[str]:
        """Each token's class of function word, taking the longest word at each cut."""
        functions: list[str] = []
        while (index := len(functions)) < len(self.cuts) - 1:
            ends = range(min(index + _LONGEST_FUNCTION_WORD, len(self.cuts) - 1), index, -1)
            end = next((end for end in ends if self.folded(index, end) in FUNCTION_WORDS), index + 1)
            functions += [FUNCTION_WORDS.get(self.folded(index, end), "")] * (end - index)
        return functions


def readable(instruction: str) -> str:
    """An instruction, folded, unless it is too long."""
    if len(instruction) > MAX_CHARACTERS:
        raise LeitaiError(f"The instruction has over {MAX_CHARACTERS} characters. Shorten it, or give slots.")
    return fold(instruction)


def segmented(text: str) -> dict[tuple[int, int], str]:
    """The class of each word, by its place. A code such as a@b.cn or DD-0012 is one word."""
    words = {}
    position = 0
    for code in [*_CODE.finditer(text), None]:
        for word, tag in rjieba.tag(text[position : code.start() if code else None]):
            for part in (word[0], word[1:]) if _GENDERED.fullmatch(word) else (word,):
                words[position, position + len(part)] = _WORD_CLASSES.get(tag[:2], tag[0])
                position += len(part)
        if code:
            words[code.span()] = "digits" if code[0].isdigit() else "latin"
            position = code.end()
    return words


def _occurrences(text: str, phrases: Iterable[str]) -> Iterator[tuple[int, int]]:
    for phrase in filter(text.__contains__, phrases):
        start = text.find(phrase)
        while start >= 0:
            end = start + len(phrase)
            if not (_inside_a_run(text, start) or _inside_a_run(text, end)):
                yield start, end
            start = text.find(phrase, start + 1)


def _inside_a_run(text: str, position: int) -> bool:
    pair = text[max(position - 1, 0) : position + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isdigit() or pair.isalpha())


def _function_cuts(text: str, words: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The segmenter often glues a word to a name, as in 查张三, 孙七教 and 名为."""
    yield from (found.span() for found in _ALWAYS_APART.finditer(text))
    position = 0
    while opening := _FUNCTION_WORD.match(text, position):
        yield opening.span()
        position = opening.end()
    for start, end in words:
        word = text[start:end]
        if len(word) > 1 and not word.isascii():
            known = rjieba.has_word(word)
            if not known and len(word) > 2:
                yield start + 1, end - 1
            for found in _FUNCTION_WORD.finditer(text, start, end):
                if (
                    not known
                    or len(found[0]) > 1
                    or (found.start() == start and found[0] in "查搜找到从不未非无已姓限")
                ):
                    yield found.span()
