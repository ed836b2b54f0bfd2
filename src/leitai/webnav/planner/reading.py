"""Where an instruction names the fields of a form (cues) and their choices (mentions)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain

import numpy as np
import rjieba

from leitai.webnav.controls import Control
from leitai.webnav.planner.fields import Aliases, Choice, Field, Role, build_fields
from leitai.webnav.planner.glyphs import Echoes
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.lexicon import gist
from leitai.webnav.planner.likeness import Likeness, Match, Names, Texts
from leitai.webnav.planner.sentence import Sentence, Span

WEAKEST_CUE = 0.3
WEAKEST_MENTION = 0.3
PLAIN_CUE = 0.55
_NEARLY_THE_SAME = 0.85
_RIVALS_PER_STRETCH = 3
_RIVALS_IN_A_NAMED_FIELD = 2
_NAMES_PER_STRETCH = 24
_LONGEST_STRETCH = 12
_LONGEST_LINK = 4
_LINKS_BEFORE = {"is", "contains", "inside", "quote", "space", "from", "to", "not", "please", "of", "bracket"}
_LINKS_AFTER = {"of", "quote", "what", "bracket", "is", "contains"}
_OUTSIDE_A_NAME = {"stop", "of", "quote", "space"}
_DIVISIONS = "省市区县"
_FIGURES = re.compile(r"\d+")
_COUNTED = re.compile(r"\d(\D)")
_PUNCTUATION = re.compile(r"[,;。:\"'“”]")


class Form:
    """The fields of a form, with their names ready to compare."""

    def __init__(
        self, controls: Sequence[Control], knowledge: Knowledge, aliases: Aliases | None = None
    ) -> None:
        self.knowledge = knowledge
        self.controls = {control.id: control for control in controls}
        self.fields = build_fields(controls, aliases or {})
        self.choices = [choice for field in self.fields for choice in field.choices]
        self.field_names = Names(
            [field.names for field in self.fields], knowledge.meanings, knowledge.captions, knowledge.frames
        )
        self.choice_names = Names(
            [choice.names for choice in self.choices], knowledge.meanings, knowledge.options
        )
        self.phrases = frozenset([*self.field_names.texts, *self.choice_names.texts])
        self.rewordings = self.field_names.known.phrases.union(
            self.field_names.frames.phrases, self.choice_names.known.phrases
        )
        captions = self.captions = [field.names[0].text if field.names else "" for field in self.fields]
        self.caption_meanings = knowledge.meanings.embed(captions)
        self.echoes = Echoes(controls)
        self.kinds = knowledge.kinds.embed(captions)
        """For each field, a vector that is near the values that it would hold."""
        self.surroundings = knowledge.surroundings.embed(captions)
        """For each field, a vector that is near the words around those values."""
        [self.topic] = knowledge.topics.embed([" ".join(dict.fromkeys(captions))])


@dataclass(frozen=True, slots=True)
class Cue:
    field: Field
    start: int
    end: int
    match: Match


@dataclass(frozen=True, slots=True)
class Mention:
    choice: Choice
    start: int
    end: int
    match: Match


class Reading:
    """One instruction against one form."""

    def __init__(self, instruction: str, form: Form, today: date, phrases: Iterable[str] = ()) -> None:
        self.form = form
        self.sentence = Sentence(instruction, today, chain(form.phrases, phrases), form.rewordings)
        self.spans = list(self._stretches())
        """The stretches that could be a name."""
        self._rows = {span: row for row, span in enumerate(self.spans)}
        stretches = Texts([self.sentence.folded(*span) for span in self.spans], form.knowledge.meanings)
        self.cues = self._find_cues(Likeness(stretches, form.field_names))
        ending, starting = defaultdict(list), defaultdict(list)
        for cue in self.cues:
            ending[cue.end].append(cue)
            starting[cue.start].append(cue)
        places = range(len(self.sentence) + 1)
        self.before = [_best(cue for end in self._ends_before(at) for cue in ending[end]) for at in places]
        """For each cut, each field's best cue that leads up to it, as 姓名 does in 姓名为|张三."""
        self.after = [
            _best(cue for start in self._starts_after(at) for cue in starting[start]) for at in places
        ]
        """For each cut, each field's best cue that follows it, as 朝向 does in 东南|朝向."""
        self._likeness = Likeness(stretches, form.choice_names)
        self.mentions = self._find_mentions(self._likeness)

    def rematch(self, mention: Mention, span: Span) -> Match | None:
        """Another stretch against the name that a mention matched, unless it could not be that name."""
        if span not in self._rows or _other_figures(self.sentence.folded(*span), mention.match.name):
            return None
        return self._likeness.match(self._rows[span], mention.match.column)

    def _stretches(self) -> Iterator[Span]:
        sentence = self.sentence
        for start in range(len(sentence)):
            for end in range(start + 1, len(sentence) + 1):
                text = sentence.folded(start, end)
                ordinary = len(text) <= _LONGEST_STRETCH and not _PUNCTUATION.search(text)
                ordinary = ordinary and not any(
                    sentence.symbol(index) == "and" and sentence.cut(index) == "between"
                    for index in range(start, end)
                )
                edges = {sentence.symbol(start), sentence.symbol(end - 1)}
                if (
                    (ordinary and not edges & _OUTSIDE_A_NAME)
                    or text in self.form.phrases
                    or text in self.form.rewordings
                ):
                    yield start, end

    def _find_cues(self, likeness: Likeness) -> list[Cue]:
        owners = self.form.field_names.owners
        best: dict[tuple[int, int], tuple[int, int]] = {}
        # Of the stretches that share an end, only a field's best can be its cue there.
        for row, name in _ranked(likeness, WEAKEST_CUE):
            start, end = self.spans[row]
            best.setdefault((owners[name], end), (row, name))
            best.setdefault((owners[name], -start - 1), (row, name))
        return [
            Cue(self.form.fields[owners[name]], *self.spans[row], likeness.match(row, name))
            for row, name in dict.fromkeys(best.values())
        ]

    def _find_mentions(self, likeness: Likeness) -> list[Mention]:
        """The best stretches for each choice, none overlapping another of the same choice."""
        mentions = []
        captions = [
            (cue.start, cue.end) for cue in self.cues if cue.match.letters == 1 and cue.match.kind == "full"
        ]
        taken: dict[int, int] = defaultdict(int)
        rivals = [0] * len(self.sentence)
        spelled: set[int] = set()
        guesses: Counter[Cue | None] = Counter()
        for row, name in _ranked(likeness, WEAKEST_MENTION):
            start, end = self.spans[row]
            owner, tokens = self.form.choice_names.owners[name], (1 << end) - (1 << start)
            strength = likeness.strength.item(row, name)
            if taken[owner] & tokens or (strength < PLAIN_CUE and self._straddles(start, end)):
                continue
            # A part of a choice that is spelled out is no loose way to say another.
            if strength < _NEARLY_THE_SAME and any(tokens & own not in (0, own) for own in spelled):
                continue
            if _other_figures(self.sentence.folded(start, end), self.form.choice_names.texts[name]):
                continue
            choice = self.form.choices[owner]
            if _other_place(self.sentence.folded(start, end), choice.path[-1], likeness, row, name):
                continue
            # A field's caption, said word for word, is no loose way to say one of the choices.
            if strength < _NEARLY_THE_SAME and any(
                first <= start and end <= last for first, last in captions
            ):
                continue
            taken[owner] |= tokens
            cue = self.before[start].get(choice.field)
            named = cue is not None and cue.match.strength >= PLAIN_CUE
            if (
                min(rivals[start:end]) < _RIVALS_PER_STRETCH
                or strength > _NEARLY_THE_SAME
                or choice.field.role is Role.TAB
                or (named and guesses[cue] < _RIVALS_IN_A_NAMED_FIELD)
            ):
                guesses[cue] += 1
                mentions.append(Mention(choice, start, end, match := likeness.match(row, name)))
                spelled |= {tokens} if match.kind == "full" and 1 in (match.letters, match.gist) else set()
                rivals[start:end] = [count + 1 for count in rivals[start:end]]
        return mentions

    def _straddles(self, start: int, end: int) -> bool:
        """Whether some tokens run across 的 or hold a date, and so are likely more than one thing."""
        dated = any(
            first < end and start < last and (first, last) != (start, end)
            for first, last in self.sentence.periods
        )
        return dated or any(token.function == "of" for token in self.sentence.tokens[start:end])

    def _ends_before(self, cut: int) -> Iterator[int]:
        for end in range(cut, max(cut - _LONGEST_LINK, 0) - 1, -1):
            yield end
            if self.sentence.symbol(end - 1) not in _LINKS_BEFORE:
                return

    def _starts_after(self, cut: int) -> Iterator[int]:
        for start in range(cut, cut + _LONGEST_LINK - 1):
            yield start
            if self.sentence.symbol(start) not in _LINKS_AFTER:
                return


def _other_figures(said: str, name: str) -> bool:
    """20-99人 is never 10-19人, nor 五号厅 二号厅, however alike they look. 21级 may be 2021级."""
    ours, theirs = (_FIGURES.findall(gist(text)) for text in (said, name))
    numbered = _FIGURES.search(said) or not {*_COUNTED.findall(gist(said))}.isdisjoint(
        _COUNTED.findall(gist(name))
    )
    return bool(numbered and theirs) and not all({one, f"20{one}"}.intersection(theirs) for one in ours)


def _other_place(said: str, option: str, likeness: Likeness, row: int, name: int) -> bool:
    """崂山区 is not 洪山区."""
    if not (len(said) > 2 and said[-1] in _DIVISIONS and rjieba.tag(said[-3:])[-1][1] == "ns"):
        return False
    match = likeness.match(row, name)
    return option.endswith(said[-1]) and not match.known and max(match.said, match.named) < 1


def _ranked(likeness: Likeness, weakest: float) -> Iterable[tuple[int, int]]:
    """Pairs of a stretch and a name, the best first. Of thousands of options, many are faintly alike."""
    nearest = np.sort(likeness.strength, axis=1)[:, -_NAMES_PER_STRETCH:]
    floor = nearest.min(axis=1, keepdims=True, initial=_NEARLY_THE_SAME)
    rows, names = np.nonzero(likeness.strength >= np.maximum(floor, weakest))
    order = np.argsort(-likeness.evidence[rows, names], kind="stable")
    return zip(rows[order].tolist(), names[order].tolist(), strict=True)


def _best(cues: Iterable[Cue]) -> dict[Field, Cue]:
    """Each field's best cue, the best of all first."""
    best: dict[Field, Cue] = {}
    for cue in sorted(cues, key=lambda cue: -cue.match.evidence):
        best.setdefault(cue.field, cue)
    return best
