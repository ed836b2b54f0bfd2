"""An example as a lesson: its candidates, and which of them are right."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leitai.webnav.planner.features import STRONG
from leitai.webnav.planner.fields import Role
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.leftovers import cued_tokens, tokens_of
from leitai.webnav.planner.mentions import Mention
from leitai.webnav.planner.names import is_any
from leitai.webnav.planner.network import word_vectors
from leitai.webnav.planner.proposals import Candidate, Source, propose, spans_of
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.scorer import encode
from leitai.webnav.planner.training import path_through
from scripts.planner import simulated, site_exercises
from scripts.planner.clauses.speaker import TODAY, Value
from scripts.planner.examples import Example, invent
from scripts.planner.material import FormSpec, forms
from scripts.planner.thinning import thinned

FOLDS = 4
SIMULATED_SHARE = 0.13
# This often a lesson's form is one that its knowledge was learned from, as a common kind of site will be.
FAMILIAR_SHARE = 0.15
# So many lessons in a row share their form, whose words are then still in the caches.
IN_A_RUN = 6
FEWEST_LESSONS_WITH_A_FEATURE = 100
MOST_IN_A_SHARE = 10_000
"""So many lessons have well under 65,536 features."""


class Rows(NamedTuple):
    """A matrix of noughts and ones, in a quarter of the room that SciPy takes."""

    lengths: NDArray[np.uint16]
    columns: NDArray[np.uint16]

    @classmethod
    def of(cls, matrix: csr_array) -> "Rows":
        return cls(np.diff(matrix.indptr).astype(np.uint16), matrix.indices.astype(np.uint16))


@dataclass(frozen=True)
class Lesson:
    candidates: Rows
    parts: Rows
    spans: NDArray[np.int16]
    words: NDArray[np.float16]
    right: NDArray[np.intp]
    """The right path through the candidates."""


Exercise = tuple[Reading, list[Candidate], list[int]]
"""An instruction, its candidates, and the right ones other than fillers."""
Share = tuple[list[str], list[Lesson]]
"""Features in the order of their numbers, and the lessons that use those numbers."""


@cache
def all_forms() -> list[FormSpec]:
    return [*map(simulated.as_form, simulated.training_sites()), *forms()]


def fold_of(form: FormSpec) -> int:
    return crc32("".join(form.topics).encode()) % FOLDS


def lessons(exercises: Iterable[Exercise]) -> Share:
    rows: dict[str, int] = {}
    made = []
    # The collector would walk the knowledge and all the lessons so far, again and again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)
    for reading, candidates, right in exercises:
        encoded, spans = encode([one.parts for one in candidates], rows, grow=True), spans_of(candidates)
        matrices, words = map(Rows.of, (encoded.candidates, encoded.parts)), word_vectors(reading)
        made.append(Lesson(*matrices, spans, words.astype(np.float16), path_through(spans, right)))
    gc.unfreeze()
    return list(rows), made


def invented(seeds: range, folds: Sequence[Knowledge]) -> Iterator[Exercise]:
    """An exercise for each seed, on a form that its knowledge lacks. Each of `folds` lacks some forms."""
    sites = simulated.training_sites()
    for seed in seeds:
        random, run = Random(seed), Random(f"run {seed // IN_A_RUN}")
        index = (
            run.randrange(len(sites))
            if run.random() < SIMULATED_SHARE
            else run.randrange(len(sites), len(all_forms()))
        )
        known = folds[(fold_of(all_forms()[index]) + (run.random() < FAMILIAR_SHARE)) % len(folds)]
        if index < len(sites):
            reading, candidates, right = site_exercises.exercise(sites[index], seed, known)
        else:
            example = invent(all_forms()[index], random)
            reading = Reading(example.instruction, Form(example.controls, known), TODAY)
            values = [(start, start + len(value.words)) for start, value in example.values]
            candidates = propose(reading, allowed=thinned(reading, values, random))
            right = right_candidates(example, reading, candidates)
        yield from if_sound(reading, candidates, right)


def if_sound(reading: Reading, candidates: list[Candidate], right: list[int] | None) -> Iterator[Exercise]:
    """The exercise, unless one of its values was not proposed or it would teach the wrong thing."""
    if right is not None and candidates and not _passes_over(reading, [candidates[index] for index in right]):
        yield reading, candidates, right


def _passes_over(reading: Reading, values: Sequence[Candidate]) -> bool:
    """Whether idle words happen to give a date or an option, which would teach the network to skip those."""
    used = tokens_of(values) | cued_tokens(reading)
    filled = {setting.field for value in values for setting in value.settings}
    spelled = [
        (one.start, one.end)
        for one in reading.mentions
        if ((one.match.letters == 1 and one.match.kind == "full") or _names_a_tab(one))
        and one.choice.field.index not in filled
        and not is_any(one.match.name)
        and not all(token.function for token in reading.sentence.tokens[one.start : one.end])
        and "known" not in (reading.sentence.cut(one.start), reading.sentence.cut(one.end))
    ]
    return any(used.isdisjoint(range(*span)) for span in (*reading.sentence.periods, *spelled))


def _names_a_tab(mention: Mention) -> bool:
    return mention.choice.field.role is Role.TAB and mention.match.strength >= STRONG


def on_common_features(shares: Sequence[Share], known: Sequence[str] = ()) -> Share:
    """All the lessons, on one numbering: the `known` features, then those frequent enough to learn."""
    uses: Counter[str] = Counter()
    for names, made in shares:
        counts = np.bincount(np.concatenate([np.unique(one.parts.columns) for one in made]))
        uses.update(dict(zip(names, counts.tolist(), strict=True)))
    frequent = {name for name in uses if uses[name] >= FEWEST_LESSONS_WITH_A_FEATURE}
    features = [*known, *sorted(frequent.difference(known))]
    rows = {name: row for row, name in enumerate(features)}
    renumbered = []
    for names, made in shares:
        numbers = np.array([rows.get(name, -1) for name in names], np.int32)
        for lesson in made:
            columns = numbers[lesson.parts.columns]
            ends = np.cumsum(np.r_[0, columns >= 0])[np.cumsum(lesson.parts.lengths)]
            kept = Rows(np.diff(ends, prepend=0).astype(np.uint16), columns[columns >= 0].astype(np.uint16))
            renumbered.append(replace(lesson, parts=kept))
    return features, renumbered


def right_candidates(example: Example, reading: Reading, candidates: Sequence[Candidate]) -> list[int] | None:
    """The candidate for each value. A choice that was not proposed is to be left over."""
    right: list[int] = []
    for start, value in example.values:
        best = _closest(start, value, reading, candidates)
        if best is None and value.idle:
            continue
        if value.paths and best is None:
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
        if last <= start or end <= first:
            continue
        # A mention that mostly lies beside a value's words is a coincidence.
        inside = min(end, last) - max(start, first) >= max((last - first) / 2 * bool(value.paths), 1)
        inside = inside or (
            first <= start and end <= last and any("exact" in part for part in candidate.parts)
        )
        if inside and _means(candidate, value):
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
