"""An instruction on a simulated site as an exercise: its candidates, and the right ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from leitai.webnav.controls import Control, Kind, Step
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.instructions.generator import Example
from leitai.webnav.instructions.plans import controls_for, plan_for
from leitai.webnav.instructions.sentence import TAB
from leitai.webnav.planner.fields import Setting
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.habits.spelling import hinted_spelling
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.negation import is_near_a_negation, is_negated
from leitai.webnav.planner.proposals import Candidate, Source, propose
from leitai.webnav.planner.reading import Reading
from leitai.webnav.sites.model import Site
from scripts.planner.simulated import Stretch, spoken_values
from scripts.planner.thinning import thinned

# The navigator meets a page on its first tab, and before any list is filled.
FIRST_TAB_SHARE, OTHER_TAB_SHARE, UNFILLED_SHARE = 0.4, 0.1, 0.25
LACKING_SHARE = 0.04
"""This often the page lacks a field of choices that the instruction asks for."""
LEAST_OVERLAP = 0.5


class Aim(NamedTuple):
    """A text for a box, or the path of a choice."""

    control: str
    text: str
    path: tuple[str, ...]


class Words(NamedTuple):
    clause: Stretch
    value: Stretch | None
    """None for a choice that is asked for by refusing another."""


def exercise(
    site: Site, seed: int, knowledge: Knowledge
) -> tuple[Reading, list[Candidate], list[int] | None]:
    """The right candidates are None unless all of them were proposed."""
    [example], random = generate(site, 1, seed, Phrasing.TRAINING), Random(seed)
    controls = _shown(site, example, random)
    reading = Reading(example.instruction, _form(controls, knowledge), COMPETITION_DAY)
    aims = dict(_aims(site, example))
    candidates = propose(
        reading, allowed=thinned(reading, [one.value for one in aims.values() if one.value], random)
    )
    options = {
        fold(text.lstrip("*="))
        for field in site.fields
        for one in field.options
        for text in (one.text, *one.rewordings)
    }
    right = _cover(reading, candidates, aims, options)
    strays = {_stray(reading, candidates, aim, words) for aim, words in aims.items()}
    if None in strays:
        return reading, candidates, None
    right += [index for index in strays if index is not None]
    tokens = [token for index in right for token in range(*candidates[index][:2])]
    return reading, candidates, right if len(tokens) == len({*tokens}) else None


@lru_cache(8)
def _form(controls: tuple[Control, ...], knowledge: Knowledge) -> Form:
    return Form(controls, knowledge)


def _shown(site: Site, example: Example, random: Random) -> tuple[Control, ...]:
    shares = FIRST_TAB_SHARE, OTHER_TAB_SHARE, 1 - FIRST_TAB_SHARE - OTHER_TAB_SHARE
    [tab] = random.choices([site.views[0], random.choice(site.views), example.query.tab], shares)
    values = {} if random.random() < UNFILLED_SHARE else example.query.values
    controls = controls_for(site, replace(example, query=replace(example.query, tab=tab, values=values)))
    listed = [wish.field.id for wish in example.wishes if wish.choices]
    lacking = random.choice(listed) if listed and random.random() < LACKING_SHARE else ""
    return tuple(control for control in controls if not control.id.startswith(f"{lacking}/"))


def _aims(site: Site, example: Example) -> Iterator[tuple[Aim, Words]]:
    spoken = spoken_values(site, example)
    for step in plan_for(site, example).steps:
        owner = (
            TAB
            if step.control.purpose and step.control.kind is Kind.BUTTON
            else step.control.id.split("/")[0]
        )
        first = example.instruction.find(step.source)
        for aim in _aims_of(step):
            value = spoken.get((owner, aim.path[-1] if aim.path else ""))
            yield aim, Words((first, first + len(step.source)), value)


def _aims_of(step: Step) -> list[Aim]:
    control = step.control
    if control.kind in (Kind.TEXT, Kind.DATE):
        return [Aim(control.id, step.text, ())]
    return [Aim(control.id, "", path) for path in step.options or [(control.caption,)]]


def _cover(
    reading: Reading, candidates: Sequence[Candidate], aims: dict[Aim, Words], options: set[str]
) -> list[int]:
    """Greedily pick the candidates that reach some `aims`, each from its own words, and strike those off."""
    sentence, asked = reading.sentence, set(aims)
    strengths = {(one.start, one.end, one.choice.setting()): one.match.evidence for one in reading.mentions}
    spellings = {key: hinted_spelling(control.placeholder) for key, control in reading.form.controls.items()}

    def aim_of(setting: Setting) -> Aim:
        return Aim(
            setting.control, setting.text and spellings[setting.control].write(setting.text), setting.path
        )

    def merit(index: int) -> tuple[int, float, float, bool, int, int]:
        start, end, source, settings, _ = candidate = candidates[index]
        words = aims.get(aim_of(settings[0])) if settings else None
        fit = _overlap(reading, candidate, words.value) if words and words.value else 1
        strength = strengths.get((start, end, settings[0]), 0) if settings else 2
        return len(settings), fit, strength, source is not Source.TEXT, end - start, start

    def wanted(candidate: Candidate) -> bool:
        start, end, _, settings, _ = candidate
        if not settings:
            return sentence.folded(start, end) in options and is_negated(sentence, start, end)
        if not settings[0].on:
            waived = sentence.folded(start, end) in options and is_near_a_negation(sentence, start, end, ())
            return waived and aim_of(settings[0]) not in asked
        found = (aims.get(aim_of(setting)) for setting in settings)
        return all(words and _overlap(reading, candidate, words.value or words.clause) for words in found)

    right: list[int] = []
    used: set[int] = set()
    fitting = [
        index
        for index, one in enumerate(candidates)
        if one.source not in (Source.FILLER, Source.STRAY) and wanted(one)
    ]
    for index in sorted(fitting, key=merit, reverse=True):
        one = candidates[index]
        if used.isdisjoint(range(one.start, one.end)) and wanted(one):
            right.append(index)
            used.update(range(one.start, one.end))
            for setting in one.settings:
                aims.pop(aim_of(setting), None)
    return right


def _stray(reading: Reading, candidates: Sequence[Candidate], aim: Aim, words: Words) -> int | None:
    """The candidate that leaves a value over. A bare text or date may well go into another box."""
    control = reading.form.controls.get(aim.control)
    if not words.value or (
        control.purpose or not aim.path if control else words.value == words.clause and not aim.path
    ):
        return None
    overlaps = {
        index: _overlap(reading, one, words.value)
        for index, one in enumerate(candidates)
        if one.source is Source.STRAY
    }
    return max(
        (index for index in overlaps if overlaps[index] >= LEAST_OVERLAP),
        key=overlaps.__getitem__,
        default=None,
    )


def _overlap(reading: Reading, candidate: Candidate, stretch: Stretch) -> float:
    """The share of their characters that a candidate and a stretch have in common."""
    (first, last), cuts = stretch, reading.sentence.cuts
    start, end = cuts[candidate.start], cuts[candidate.end]
    return max(min(end, last) - max(start, first), 0) / (max(end, last) - min(start, first))
