"""Exercises on the practice material, with a tagger and knowledge that have not seen the words in use."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from zlib import crc32

from leitai.webnav.controls import Plan
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.planner.decoding import decode
from leitai.webnav.planner.explaining import steps_of
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.network import Network
from leitai.webnav.planner.proposals import propose
from leitai.webnav.planner.reading import Reading
from leitai.webnav.sites import Site, load_sites
from scripts.planner.lessons import IN_A_RUN, Exercise, if_sound
from scripts.planner.material import PRACTICE
from scripts.planner.material.cases import read_cases, settings
from scripts.planner.site_exercises import exercise

FAR_BEHIND = 9
"""In log odds. A reading that is so unlikely gives the right outcome by accident."""


@cache
def sites() -> list[Site]:
    return [*load_sites(PRACTICE / "sites").values()]


def half_of(site: Site) -> int:
    return crc32(site.slug.encode()) % 2


def on_sites(seeds: range, halves: Sequence[Knowledge]) -> Iterator[Exercise]:
    """Each of `halves` lacks half of the sites."""
    for seed in seeds:
        site = sites()[seed // IN_A_RUN % len(sites())]
        yield from if_sound(*exercise(site, seed, halves[half_of(site)]))


def on_spoken_cases(network: Network, halves: Sequence[Knowledge]) -> Iterator[Exercise]:
    """A case gives only its outcome. The `network`'s best way to that outcome says which words set what."""
    for path, knowledge in zip(sorted(PRACTICE.glob("spoken/*.txt")), cycle(halves)):
        for case in read_cases(path):
            reading = Reading(case.instruction, Form(case.controls, knowledge), COMPETITION_DAY)
            candidates = propose(reading)
            assignments = decode(reading, candidates, network.score(reading, candidates))
            for one in (one for one in assignments if one.mass > assignments[0].mass - FAR_BEHIND):
                plan = Plan(steps_of(reading, [candidates[index] for index in one.chosen]))
                if (None if one.strays else settings(plan)) == case.expected:
                    yield reading, candidates, [*one.chosen]
                    break
