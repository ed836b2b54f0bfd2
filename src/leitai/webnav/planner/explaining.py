"""Turn the best assignment into a plan, with what it left over and what is in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from leitai.webnav.controls import Kind, Plan, Step
from leitai.webnav.planner.decoding import Assignment
from leitai.webnav.planner.doubts import (
    close_calls,
    loose_texts,
    near_misses,
    opposites,
    passed_over,
)
from leitai.webnav.planner.fields import Setting, leaves
from leitai.webnav.planner.leftovers import leftovers
from leitai.webnav.planner.proposals import Candidate
from leitai.webnav.planner.reading import Reading


def explain(
    reading: Reading,
    candidates: Sequence[Candidate],
    assignments: Sequence[Assignment],
    *,
    practised: bool = False,
) -> Plan:
    """On a `practised` site, demonstrations have shown which loose wordings are usual."""
    chosen = [candidates[index] for index in assignments[0].chosen]
    leftover = leftovers(reading, chosen)
    doubts = [] if leftover else list(close_calls(reading, candidates, assignments))
    if not (leftover or doubts or practised):
        doubts = [
            *loose_texts(reading, chosen),
            *opposites(reading, chosen),
            *islice(passed_over(reading, chosen, near_misses(assignments)), 1),
        ]
    return Plan(steps_of(reading, chosen), leftover, tuple(doubts))


def steps_of(reading: Reading, chosen: Sequence[Candidate]) -> tuple[Step, ...]:
    sources: dict[str, dict[Setting, str]] = defaultdict(dict)
    for start, end, _, settings, _ in chosen:
        for setting in settings:
            sources[setting.control].setdefault(setting, reading.sentence.words(start, end))
    steps = []
    for identity, own in sources.items():
        control, first = reading.form.controls[identity], next(iter(own))
        options = tuple(one.path for one in leaves(own)) if control.kind in (Kind.SELECT, Kind.TREE) else ()
        steps.append(Step(control, first.text, options, first.on, " ".join(dict.fromkeys(own.values()))))
    return tuple(steps)
