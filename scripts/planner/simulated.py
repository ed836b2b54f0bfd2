"""Lessons from half of the simulated sites, in the phrasings that they release for training."""

from collections.abc import Iterator, Sequence
from functools import cache

from leitai.webnav.controls import Kind, Step
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.instructions.plans import controls_for, plan_for
from leitai.webnav.planner.encoder import Encoder
from leitai.webnav.planner.fields import Setting
from leitai.webnav.planner.habits.spelling import hinted_spelling
from leitai.webnav.planner.proposals import Candidate, Source, propose
from leitai.webnav.planner.reading import Form, Reading
from leitai.webnav.sites import load_sites
from leitai.webnav.sites.model import Site

_Wish = tuple[str, str, tuple[str, ...]]


@cache
def training_sites() -> dict[str, Site]:
    """Every other site in alphabetical order. The rest are kept for measuring."""
    return dict(sorted(load_sites().items())[::2])


def simulated(seed: int, encoder: Encoder) -> tuple[list[Candidate], list[int] | None]:
    """An instruction's candidates, and the right ones if all of them were proposed."""
    sites = list(training_sites().values())
    site = sites[seed % len(sites)]
    [example] = generate(site, 1, seed, Phrasing.TRAINING)
    reading = Reading(example.label.instruction, Form(controls_for(site, example), encoder), COMPETITION_DAY)
    candidates = propose(reading)
    return candidates, _cover(reading, candidates, plan_for(site, example).steps)


def _cover(reading: Reading, candidates: Sequence[Candidate], steps: Sequence[Step]) -> list[int] | None:
    """Greedily pick the candidates that give what the steps set, each from its own clause."""
    sentence = reading.sentence
    clauses = {wish: step.source for step in steps for wish in _wishes(step)}
    strengths = {(one.start, one.end, one.choice.setting()): one.match.evidence for one in reading.mentions}

    def merit(index: int) -> tuple[int, float, bool, int]:
        start, end, source, settings, _ = candidates[index]
        strength = strengths.get((start, end, settings[0]), 2) if settings else 2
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
