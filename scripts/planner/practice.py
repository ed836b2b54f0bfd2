"""Exercises on the practice material, of which no fold's knowledge and no tagger has seen a word."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from leitai.webnav.controls import Plan
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.planner.decoding import decode
from leitai.webnav.planner.explaining import steps_of
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.network import Network
from leitai.webnav.planner.proposals import propose
from leitai.webnav.planner.reading import Form, Reading
from leitai.webnav.sites import Site, load_sites
from scripts.planner import simulated
from scripts.planner.lessons import IN_A_RUN, Exercise, if_sound
from scripts.planner.material import PRACTICE
from scripts.planner.material.cases import read_cases, settings

FAR_BEHIND = 9
"""In log odds. A reading that is so unlikely gives the right outcome by accident."""


@cache
def sites() -> list[Site]:
    return [*load_sites(PRACTICE / "sites").values()]


def on_sites(seeds: range, folds: Sequence[Knowledge]) -> Iterator[Exercise]:
    for seed in seeds:
        run = Random(f"practice {seed // IN_A_RUN}")
        yield from if_sound(*simulated.exercise(run.choice(sites()), seed, run.choice(folds)))


def on_spoken_cases(network: Network, folds: Sequence[Knowledge], repeats: int) -> Iterator[Exercise]:
    """A case gives only its outcome. The `network`'s best way to that outcome says which words set what."""
    cases = [case for path in sorted(PRACTICE.glob("spoken/*.txt")) for case in read_cases(path)]
    for knowledge in folds[:repeats]:
        for case in cases:
            reading = Reading(case.instruction, Form(case.controls, knowledge), COMPETITION_DAY)
            candidates = propose(reading)
            assignments = decode(reading, candidates, network.score(reading, candidates))
            for one in (one for one in assignments if one.mass > assignments[0].mass - FAR_BEHIND):
                plan = Plan(steps_of(reading, [candidates[index] for index in one.chosen]))
                if (None if one.strays else settings(plan)) == case.expected:
                    yield reading, candidates, [*one.chosen]
                    break
