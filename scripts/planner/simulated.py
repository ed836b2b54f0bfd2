"""Lessons from the simulated sites, in the phrasings that they release for training."""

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
from leitai.webnav.planner.proposals import Candidate, Source, propose
from leitai.webnav.planner.reading import Form, Reading
from leitai.webnav.sites import load_sites
from leitai.webnav.sites.model import Site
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


def exercise(
    site: Site, seed: int, knowledge: Knowledge
) -> tuple[Reading, list[Candidate], list[int] | None]:
    """An instruction's candidates, and the right ones if all of them were proposed."""
    [example] = generate(site, 1, seed, Phrasing.TRAINING)
    reading = Reading(
        example.label.instruction, Form(controls_for(site, example), knowledge), COMPETITION_DAY
    )
    candidates = propose(reading)
    rewordings = {fold(text) for field in as_form(site).fields for texts in field.holds for text in texts}
    return reading, candidates, _cover(reading, candidates, plan_for(site, example).steps, rewordings)


def _cover(
    reading: Reading, candidates: Sequence[Candidate], steps: Sequence[Step], rewordings: set[str]
) -> list[int] | None:
    """Greedily pick the candidates that give what the steps set, each from its own clause."""
    sentence = reading.sentence
    clauses = {wish: step.source for step in steps for wish in _wishes(step)}
    strengths = {(one.start, one.end, one.choice.setting()): one.match.evidence for one in reading.mentions}

    def merit(index: int) -> tuple[int, float, bool, int]:
        start, end, source, settings, parts = candidates[index]
        strength = strengths.get((start, end, settings[0]), 2) if settings else 2
        if source is Source.CHOICE and any("wider" in part for part in parts):
            strength = 2 * (sentence.folded(start, end) in rewordings)
        return len(settings), strength, source is not Source.TEXT, end - start

    def wanted(candidate: Candidate, setting: Setting) -> bool:
        clause = clauses.get(_wish(setting, reading), "")
        first = sentence.original.find(clause)
        inside = first < sentence.cuts[candidate.end] and sentence.cuts[candidate.start] < first + len(clause)
        return inside if setting.on else strengths.get((*candidate[:2], setting._replace(on=True)), 0) > 1

    right: list[int] = []
    used: set[int] = set()
    fitting = [
        index
        for index, one in enumerate(candidates)
        if one.source not in (Source.FILLER, Source.STRAY) and all(wanted(one, own) for own in one.settings)
    ]
    for index in sorted(fitting, key=merit, reverse=True):
        one = candidates[index]
        if used.isdisjoint(range(one.start, one.end)) and all(wanted(one, own) for own in one.settings):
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
