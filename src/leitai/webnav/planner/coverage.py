"""How well the cues or the mentions account for each token."""

from collections.abc import Sequence

from leitai.webnav.planner.cues import Cue
from leitai.webnav.planner.features import Part, flags, steps
from leitai.webnav.planner.mentions import Mention

_FAINT = 0.45


def strengths(found: Sequence[Cue | Mention], tokens: int) -> list[float]:
    best = [0.0] * tokens
    for one in found:
        # A stretch with extra words is no evidence for those words.
        strength = one.match.strength * max(one.match.said, one.match.meaning, bool(one.match.known))
        for index in range(one.start, one.end):
            best[index] = max(best[index], strength)
    return best


def accounts(name: str, found: Sequence[Cue | Mention]) -> dict[int, Part]:
    """By token, the features of the best stretch that holds it."""
    ranked = sorted(found, key=lambda one: one.match.evidence)
    best = {index: one for one in ranked for index in range(one.start, one.end)}
    return {
        index: (
            f"{name}={(one.field if isinstance(one, Cue) else one.choice.field).role}",
            f"{name}.place={index == one.start},{index + 1 == one.end}",
            *steps(f"{name}.strength", one.match.strength),
            *flags(**{f"{name}.known": one.match.known, f"{name}.framed": one.match.framed}),
        )
        for index, one in best.items()
        if one.match.strength >= _FAINT
    }
