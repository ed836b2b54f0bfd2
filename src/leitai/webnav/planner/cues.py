"""Where an instruction names the fields of a form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.likeness import Likeness, Match
from leitai.webnav.planner.sentence import Sentence
from leitai.webnav.planner.stretches import Stretches

WEAKEST_CUE, PLAIN_CUE = 0.3, 0.55
_LONGEST_LINK = 4
_LINKS_BEFORE = {"is", "contains", "inside", "quote", "space", "from", "to", "not", "please", "of", "bracket"}
_LINKS_AFTER = {"of", "quote", "what", "bracket", "is", "contains"}


@dataclass(frozen=True, slots=True)
class Cue:
    field: Field
    start: int
    end: int
    match: Match


class Cues:
    def __init__(self, sentence: Sentence, stretches: Stretches, form: Form) -> None:
        self.found = _find(stretches, form)
        ending, starting = defaultdict(list), defaultdict(list)
        for cue in self.found:
            ending[cue.end].append(cue)
            starting[cue.start].append(cue)
        cuts = range(len(sentence) + 1)
        self.before = [_best(cue for end in _ends_before(sentence, at) for cue in ending[end]) for at in cuts]
        """For each cut, each field's best cue that leads up to it, as 姓名 does in 姓名为|张三."""
        self.after = [
            _best(cue for start in _starts_after(sentence, at) for cue in starting[start]) for at in cuts
        ]
        """For each cut, each field's best cue that follows it, as 朝向 does in 东南|朝向."""


def _find(stretches: Stretches, form: Form) -> list[Cue]:
    likeness, owners = Likeness(stretches, form.field_names), form.field_names.owners
    best: dict[tuple[int, int], tuple[int, int]] = {}
    # Of the stretches that share an end, only a field's best can be its cue there.
    for row, name in likeness.ranked(WEAKEST_CUE):
        start, end = stretches.spans[row]
        best.setdefault((owners[name], end), (row, name))
        best.setdefault((owners[name], -start - 1), (row, name))
    return [
        Cue(form.fields[owners[name]], *stretches.spans[row], likeness.match(row, name))
        for row, name in dict.fromkeys(best.values())
    ]


def _ends_before(sentence: Sentence, cut: int) -> Iterator[int]:
    for end in range(cut, max(cut - _LONGEST_LINK, 0) - 1, -1):
        yield end
        if sentence.symbol(end - 1) not in _LINKS_BEFORE:
            return


def _starts_after(sentence: Sentence, cut: int) -> Iterator[int]:
    for start in range(cut, cut + _LONGEST_LINK - 1):
        yield start
        if sentence.symbol(start) not in _LINKS_AFTER:
            return


def _best(cues: Iterable[Cue]) -> dict[Field, Cue]:
    """Each field's best cue, the best of all first."""
    best: dict[Field, Cue] = {}
    for cue in sorted(cues, key=lambda cue: -cue.match.evidence):
        best.setdefault(cue.field, cue)
    return best
