"""One way to account for some tokens of an instruction."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leitai.webnav.planner.context import Context
from leitai.webnav.planner.features import Part
from leitai.webnav.planner.fields import Field, Setting


class Source(StrEnum):
    FILLER = "filler"  # asks for nothing
    STRAY = "stray"  # asks for something that the form does not offer
    TEXT = "text"
    CHOICE = "choice"
    PERIOD = "period"
    AMOUNT = "amount"


class Candidate(NamedTuple):
    start: int
    end: int
    source: Source
    settings: tuple[Setting, ...]
    parts: tuple[Part, ...]


def spans_of(candidates: Sequence[Candidate]) -> NDArray[np.int16]:
    """A row of starts and a row of ends."""
    return np.array([candidate[:2] for candidate in candidates], dtype=np.int16).reshape(-1, 2).T


def shared_parts(
    context: Context, start: int, end: int, field: Field, outer: tuple[int, int] | None = None
) -> tuple[Part, ...]:
    """The parts that every value has. Cues are sought around `outer`, the list that it stands in."""
    first, last = outer or (start, end)
    return (
        context.start(start),
        context.end(end),
        context.span(start, end),
        context.field(field),
        context.before(first, field),
        context.after(last, field),
        context.frames.of(first, last, field),
    )
