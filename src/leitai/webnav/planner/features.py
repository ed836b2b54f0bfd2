"""What the scorer is told, as named features. None of them names a site."""

from bisect import bisect_right
from functools import cache

from leitai.webnav.planner.amounts import measure_of
from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.likeness import Match

Part = tuple[str, ...]
"""Features that many candidates share, such as those of one cut or of one field."""

SHARES = (0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.93, 0.99)
COARSE_SHARES = (0.2, 0.4, 0.6, 0.8, 0.99)
COSINES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
SURENESSES = (0.1, 0.5, 0.8, 0.95)
GAPS = (0.01, 0.08, 0.2, 0.4, 0.7)
COUNTS = (1, 2, 3, 4, 5, 7, 10, 15, 24)
TIMES = (1, 3, 10)
STRONG = 0.8


def steps(name: str, value: float, thresholds: tuple[float, ...] = SHARES) -> Part:
    """A number as one feature for each threshold that it reaches."""
    return _steps(name, bisect_right(thresholds, value))


@cache
def _steps(name: str, count: int) -> Part:
    return tuple(f"{name}>{step}" for step in range(count))


def flags(**conditions: object) -> Part:
    return tuple(name for name, holds in conditions.items() if holds)


def match_features(name: str, match: Match) -> Part:
    return (
        f"{name}.kind={match.kind}",
        *steps(f"{name}.strength", match.strength),
        *steps(f"{name}.letters", match.letters, COARSE_SHARES),
        *steps(f"{name}.gist", match.gist, COARSE_SHARES),
        *steps(f"{name}.said", match.said, COARSE_SHARES),
        *steps(f"{name}.named", match.named, COARSE_SHARES),
        *steps(f"{name}.meaning", match.meaning, COSINES),
        *steps(f"{name}.known", match.known, SURENESSES),
        *steps(f"{name}.framed", match.framed, SURENESSES),
        *steps(f"{name}.apart", match.apart, TIMES),
        *steps(f"{name}.familiar", 0 if match.known or match.letters == 1 else match.familiar, TIMES),
    )


def field_features(field: Field) -> Part:
    return (
        f"role={field.role}",
        *(f"tag={tag}" for tag in field.tags),
        *steps("choices", len(field.choices), (1, 2, 3, 5, 12)),
        *flags(lower_end=field.upper, upper_end=field.lower, twin=field.twin, multiple=field.multiple),
        *flags(numeric=field.control.numeric, unit=measure_of(field.unit), nameless=not field.names),
    )
