"""An example as a lesson: its candidates, and which of them are right."""

from collections.abc import Sequence

import numpy as np

from leitai.webnav.planner.encoder import Encoder, WordVectors
from leitai.webnav.planner.proposals import Candidate, Source, propose, spans_of
from leitai.webnav.planner.reading import Form, Reading
from leitai.webnav.planner.scorer import encode
from leitai.webnav.planner.training import Lesson
from scripts.planner.clauses import TODAY, Value
from scripts.planner.examples import Example, invent
from scripts.planner.simulated import simulated

_SIMULATED_EVERY = 7
# Most candidates are hopeless stretches of text, and a sample of them teaches as much as all.
KEPT_TEXTS = 400
# A choice that is less like its words than this, and whose field goes unnamed, would be a guess.
WEAKEST_UNNAMED = 0.55


def lessons(seeds: range, rows: dict[str, int], *, grow: bool) -> list[Lesson]:
    """A lesson for each seed, unless one of its values was not proposed."""
    encoder, made = WordVectors(), []
    for seed in seeds:
        candidates, right = (_invented if seed % _SIMULATED_EVERY else simulated)(seed, encoder)
        if right is not None:
            kept = _thinned(candidates, right, np.random.default_rng(seed))
            candidates, right = [candidates[index] for index in kept], [kept.index(index) for index in right]
            made.append(
                Lesson.of(
                    spans_of(candidates), right, encode([one.parts for one in candidates], rows, grow=grow)
                )
            )
    return made


def _invented(seed: int, encoder: Encoder) -> tuple[list[Candidate], list[int] | None]:
    example = invent(seed)
    reading = Reading(example.instruction, Form(example.controls, encoder), TODAY)
    candidates = propose(reading)
    return candidates, right_candidates(example, reading, candidates)


def right_candidates(example: Example, reading: Reading, candidates: Sequence[Candidate]) -> list[int] | None:
    """The candidate for each value. A choice that cannot be told from its words is to be left over."""
    right: list[int] = []
    for start, value in example.values:
        best = _closest(start, value, reading, candidates)
        if value.paths and (best is None or _is_a_guess(candidates[best], reading)):
            best = _closest(start, Value(value.words), reading, candidates)
        if best is None or (right and candidates[right[-1]].end > candidates[best].start):
            return None
        right.append(best)
    return right


def _closest(start: int, value: Value, reading: Reading, candidates: Sequence[Candidate]) -> int | None:
    cuts, end = reading.sentence.cuts, start + len(value.words)
    shares = {}
    for index, candidate in enumerate(candidates):
        first, last = cuts[candidate.start], cuts[candidate.end]
        if first < end and last > start and _means(candidate, value):
            shares[index] = (min(end, last) - max(start, first)) / (max(end, last) - min(start, first))
    return max(shares, key=shares.__getitem__, default=None)


def _means(candidate: Candidate, value: Value) -> bool:
    settings = candidate.settings
    if value.withdrawn:
        return candidate.source is Source.CHOICE and not settings
    if not value.controls:
        return candidate.source is Source.STRAY
    if {setting.control for setting in settings} != set(value.controls):
        return False
    if value.typed:
        return candidate.source is Source.TEXT and value.words.strip("“”") in (
            settings[0].text,
            *settings[0].path,
        )
    paths = {setting.path for setting in settings if setting.path}
    return candidate.source is not Source.TEXT and paths == set(value.paths) and settings[0].on == value.on


def _is_a_guess(candidate: Candidate, reading: Reading) -> bool:
    field = reading.form.fields[candidate.settings[0].field]
    named = field in reading.before[candidate.start] or field in reading.after[candidate.end]
    strengths = [
        mention.match.strength
        for mention in reading.mentions
        if (mention.start, mention.end) == candidate[:2] and mention.choice.setting() in candidate.settings
    ]
    return candidate.source is Source.CHOICE and not named and max(strengths, default=1) < WEAKEST_UNNAMED


def _thinned(candidates: Sequence[Candidate], right: Sequence[int], random: np.random.Generator) -> list[int]:
    """All candidates, less a random part of the texts that share no end with a right one."""
    starts, ends = ({candidates[index][side] for index in right} for side in (0, 1))
    remote = [
        index
        for index, one in enumerate(candidates)
        if one.source is Source.TEXT
        and one.start not in starts
        and one.end not in ends
        and one.end - one.start > 2
    ]
    dropped = set(random.permutation(remote)[KEPT_TEXTS:].tolist())
    return [index for index in range(len(candidates)) if index not in dropped]
