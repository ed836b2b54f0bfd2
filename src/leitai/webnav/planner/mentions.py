"""Where an instruction names the choices of a form."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import rjieba

from leitai.webnav.planner.cues import PLAIN_CUE, Cue, Cues
from leitai.webnav.planner.fields import Choice, Role
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.lexicon import gist
from leitai.webnav.planner.likeness import NEARLY_THE_SAME, Likeness, Match
from leitai.webnav.planner.sentence import Sentence, Span
from leitai.webnav.planner.stretches import Stretches

WEAKEST_MENTION = 0.3
_WEAKEST_GUESS = 0.2
_RIVALS_PER_STRETCH = 3
_RIVALS_IN_A_NAMED_FIELD = 2
_DIVISIONS = "省市区县"
_FIGURES = re.compile(r"\d+")
_COUNTED = re.compile(r"\d(\D)")


@dataclass(frozen=True, slots=True)
class Mention:
    choice: Choice
    start: int
    end: int
    match: Match


class Mentions:
    """No mention overlaps another of the same choice."""

    def __init__(self, sentence: Sentence, stretches: Stretches, form: Form, cues: Cues) -> None:
        self._sentence, self._stretches, self._form, self._cues = sentence, stretches, form, cues
        self._taken: dict[Choice, int] = defaultdict(int)
        """The tokens of each choice's mentions, as bits."""
        self.likeness = Likeness(stretches, form.choice_names)
        padded = np.pad(self.likeness.strength, ((0, 0), (0, 1)))
        self.strengths = np.maximum.reduceat(padded, form.first_names, axis=1)
        """Stretches by choices, each under its best name."""
        self.found = [*self._likely()]
        self.found += self._guesses()

    def match(self, span: Span, choice: Choice) -> Match | None:
        """A stretch against the name of a choice that suits it best, unless it could not be that choice."""
        if span not in self._stretches.rows or not choice.names:
            return None
        row, first = self._stretches.rows[span], self._form.first_names.item(self._form.places[choice])
        name = first + int(self.likeness.strength[row, first : first + len(choice.names)].argmax())
        return None if self._is_another(row, name, choice) else self.likeness.match(row, name)

    def _likely(self) -> Iterator[Mention]:
        """The best stretches for each choice."""
        form, stretches = self._form, self._stretches
        captions = [cue for cue in self._cues.found if cue.match.letters == 1 and cue.match.kind == "full"]
        rivals = [0] * len(self._sentence)
        spelled: set[int] = set()
        guesses: Counter[Cue | None] = Counter()
        for row, name in self.likeness.ranked(
            WEAKEST_MENTION, [stretches.rows[span] for span in stretches.phrases]
        ):
            start, end = stretches.spans[row]
            choice, tokens = form.choices[form.choice_names.owners[name]], _bits(start, end)
            strength = self.likeness.strength.item(row, name)
            if self._taken[choice] & tokens or (strength < PLAIN_CUE and self._straddles(start, end)):
                continue
            # Neither a part of a choice that is spelled out nor a caption is a loose way to say a choice.
            if strength < NEARLY_THE_SAME and (
                any(tokens & own not in (0, own) for own in spelled)
                or any(cue.start <= start and end <= cue.end for cue in captions)
            ):
                continue
            if self._is_another(row, name, choice):
                continue
            self._taken[choice] |= tokens
            cue = self._cues.before[start].get(choice.field)
            named = cue is not None and cue.match.strength >= PLAIN_CUE
            if (
                min(rivals[start:end]) < _RIVALS_PER_STRETCH
                or strength > NEARLY_THE_SAME
                or choice.field.role is Role.TAB
                or (named and guesses[cue] < _RIVALS_IN_A_NAMED_FIELD)
            ):
                guesses[cue] += 1
                yield Mention(choice, start, end, match := self.likeness.match(row, name))
                spelled |= {tokens} if match.kind == "full" and 1 in (match.letters, match.gist) else set()
                rivals[start:end] = [count + 1 for count in rivals[start:end]]

    def _guesses(self) -> list[Mention]:
        """For a whole phrase that nothing explains, the choices that come nearest, however faintly."""
        found: list[Cue | Mention] = [*self._cues.found, *self.found]
        plain = [(one.start, one.end) for one in found if 1 in (one.match.letters, one.match.gist)]
        explained = {token for span in (*plain, *self._sentence.periods) for token in range(*span)}
        explained |= {index for index, token in enumerate(self._sentence.tokens) if token.function}
        self._taken.clear()
        for one in self.found:
            self._taken[one.choice] |= _bits(one.start, one.end)
        guesses = []
        for span in sorted(self._stretches.phrases, key=lambda span: (span[0] - span[1], span)):
            for choice in () if explained.issuperset(range(*span)) else self._nearest(*span):
                # A strange word for a list that can be searched is better typed.
                free = not (choice.field.takes_text or self._taken[choice] & _bits(*span))
                if free and (match := self.match(span, choice)):
                    self._taken[choice] |= _bits(*span)
                    guesses.append(Mention(choice, *span, match))
        return guesses

    def _nearest(self, start: int, end: int) -> Iterator[Choice]:
        """The best choices of the form, and of each field that is likely or named."""
        form, strengths = self._form, self.strengths[self._stretches.rows[start, end]]
        ranked = np.argsort(-strengths)[: (strengths >= _WEAKEST_GUESS).sum()]
        best = [form.choices[place] for place in ranked[:_RIVALS_PER_STRETCH]]
        yield from best
        cues = (*self._cues.before[start].values(), *self._cues.after[end].values())
        named = [cue.field for cue in cues if cue.field.choices and cue.match.strength >= PLAIN_CUE]
        tabs = [field for field in form.fields if field.role is Role.TAB]
        for field in dict.fromkeys([*(choice.field for choice in best[:1]), *named, *tabs]):
            own = strengths[form.places[field.choices[0]] :][: len(field.choices)]
            for place in np.argsort(-own, kind="stable")[:_RIVALS_IN_A_NAMED_FIELD]:
                if field in named or own[place] >= _WEAKEST_GUESS:
                    yield field.choices[place]

    def _straddles(self, start: int, end: int) -> bool:
        """Whether some tokens run across 的 or hold a date, and so are likely more than one thing."""
        dated = any(
            first < end and start < last and (first, last) != (start, end)
            for first, last in self._sentence.periods
        )
        return dated or any(token.function == "of" for token in self._sentence.tokens[start:end])

    def _is_another(self, row: int, name: int, choice: Choice) -> bool:
        """崂山区 is not 洪山区."""
        said = self._stretches.texts[row]
        if _other_figures(said, self._form.choice_names.texts[name]):
            return True
        if not (len(said) > 2 and said[-1] in _DIVISIONS and rjieba.tag(said[-3:])[-1][1] == "ns"):
            return False
        match = self.likeness.match(row, name)
        return choice.path[-1].endswith(said[-1]) and not match.known and max(match.said, match.named) < 1


def _bits(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def _other_figures(said: str, name: str) -> bool:
    """20-99人 is never 10-19人, nor 五号厅 二号厅, however alike they look. 21级 may be 2021级."""
    ours, theirs = (_FIGURES.findall(gist(text)) for text in (said, name))
    numbered = _FIGURES.search(said) or not {*_COUNTED.findall(gist(said))}.isdisjoint(
        _COUNTED.findall(gist(name))
    )
    return bool(numbered and theirs) and not all({one, f"20{one}"}.intersection(theirs) for one in ours)
