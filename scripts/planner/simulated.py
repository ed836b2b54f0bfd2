"""Lessons from the simulated sites, in the phrasings that they release for training."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from leitai.webnav.controls import Kind, Step
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.instructions.plans import controls_for, plan_for
from leitai.webnav.instructions.voice import Voice
from leitai.webnav.planner.fields import Setting
from leitai.webnav.planner.habits.spelling import hinted_spelling
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.negation import is_near_a_negation, is_negated
from leitai.webnav.planner.proposals import Candidate, Source, propose
from leitai.webnav.planner.reading import Form, Reading
from leitai.webnav.sites import load_sites
from leitai.webnav.sites.model import FieldKind, Site
from scripts.planner.clauses.speaker import Value
from scripts.planner.examples import Example
from scripts.planner.material import SITES, FieldSpec, FormSpec

_Wish = tuple[str, str, tuple[str, ...]]


@cache
def training_sites() -> list[Site]:
    return [*load_sites().values(), *load_sites(SITES).values()]


def as_form(site: Site) -> FormSpec:
    """A site's wording, to learn words from. It leaves out what the site keeps for its test boards."""
    voice = Voice(Random(0), Phrasing.TRAINING)
    fields = [
        FieldSpec(
            "one" if field.options else "text",
            field.caption or field.placeholders[0],
            tuple(voice.allowed(field.names)),
            tuple(clause.replace("{}", "{v}") for clause in voice.allowed(field.say)),
            tuple(
                (one.text, *voice.allowed([text.lstrip("=") for text in one.rewordings]))
                for one in field.options
            ),
        )
        for field in site.fields
        if field.caption or field.placeholders
    ]
    tabs = tuple((tab.caption, *voice.allowed(tab.things), *voice.allowed(tab.say)) for tab in site.tabs)
    return FormSpec(
        (*voice.allowed(site.things), site.slug),
        (*fields, *([FieldSpec("tabs", "栏目", (), (), tabs)] if tabs else [])),
    )


def example_of(site: Site, seed: int) -> Example:
    """An instruction with the words of its values, but not what they set."""
    [example] = generate(site, 1, seed, Phrasing.TRAINING)
    text = example.label.instruction
    tabs = [
        words for tab in site.tabs if tab.caption == example.query.tab for words in (tab.caption, *tab.things)
    ]
    values = _found(tabs, text, text, typed=False)
    for wish in example.wishes:
        options = (*wish.choices, *wish.field.options) if wish.choices else ()
        said = [words for option in options for words in (option.text, *option.rewordings)] or [wish.spoken]
        values += _found(
            said, example.sources.get(wish.field.id, text), text, wish.field.kind is FieldKind.TEXT
        )
    return Example(text, tuple(controls_for(site, example)), tuple(values))


def _found(wordings: Sequence[str], clause: str, text: str, typed: bool) -> list[tuple[int, Value]]:
    longest_first = sorted({words.lstrip("=*") for words in wordings} - {""}, key=len, reverse=True)
    found = re.finditer("|".join(map(re.escape, longest_first)), clause) if clause in text else ()
    return [(text.find(clause) + one.start(), Value(one[0], typed=typed)) for one in found if one[0]]


def exercise(
    site: Site, seed: int, knowledge: Knowledge
) -> tuple[Reading, list[Candidate], list[int] | None]:
    """An instruction's candidates, and the right ones if all of them were proposed."""
    [example] = generate(site, 1, seed, Phrasing.TRAINING)
    reading = Reading(
        example.label.instruction, Form(controls_for(site, example), knowledge), COMPETITION_DAY
    )
    candidates = propose(reading)
    rewordings = defaultdict(set)
    for option, *others in (texts for field in as_form(site).fields for texts in field.holds):
        rewordings[option].update(map(fold, (option, *others)))
    return reading, candidates, _cover(reading, candidates, plan_for(site, example).steps, rewordings)


def _cover(
    reading: Reading, candidates: Sequence[Candidate], steps: Sequence[Step], rewordings: dict[str, set[str]]
) -> list[int] | None:
    """Greedily pick the candidates that give what the steps set, each from its own clause."""
    sentence = reading.sentence
    clauses = {wish: step.source for step in steps for wish in _wishes(step)}
    asked, known = set(clauses), set().union(*rewordings.values())
    strengths = {(one.start, one.end, one.choice.setting()): one.match.evidence for one in reading.mentions}

    def merit(index: int) -> tuple[int, float, bool, int, int]:
        start, end, source, settings, parts = candidates[index]
        strength = strengths.get((start, end, settings[0]), 2) if settings else 2
        if source is Source.CHOICE and len(settings) == 1:
            as_worded = sentence.folded(start, end) in rewordings[settings[0].path[-1]]
            strength = 2 if as_worded else 0 if any("wider" in part for part in parts) else min(strength, 1.9)
        return len(settings), strength, source is not Source.TEXT, end - start, start

    def wanted(candidate: Candidate) -> bool:
        start, end, _, settings, _ = candidate
        if not settings:
            return sentence.folded(start, end) in known and is_negated(sentence, start, end)
        if not settings[0].on:
            waived = sentence.folded(start, end) in known and is_near_a_negation(sentence, start, end, ())
            return waived and _wish(settings[0], reading) not in asked
        return all(is_inside(candidate, clauses.get(_wish(one, reading), "")) for one in settings)

    def is_inside(candidate: Candidate, clause: str) -> bool:
        first = sentence.original.find(clause)
        return first < sentence.cuts[candidate.end] and sentence.cuts[candidate.start] < first + len(clause)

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
                clauses.pop(_wish(setting, reading), None)
    return None if clauses else right


def _wish(setting: Setting, reading: Reading) -> _Wish:
    spelling = hinted_spelling(reading.form.controls[setting.control].placeholder)
    return setting.control, spelling.write(setting.text), setting.path


def _wishes(step: Step) -> Iterator[_Wish]:
    control = step.control
    if control.kind in (Kind.TEXT, Kind.DATE):
        yield control.id, step.text, ()
    else:
        yield from ((control.id, "", path) for path in step.options or [(control.caption,)])
