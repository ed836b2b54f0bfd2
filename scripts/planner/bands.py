"""A field of numbers or dates as a page may offer it instead: as options such as 5-20万 or 近一周."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from cn2an import an2cn

from scripts.planner.material import PHRASING, FieldSpec

_EDGES = [(1, 3, 5, 10), (2, 4, 8), (5, 20, 50), (10, 30, 60), (50, 100, 200, 500), (1000, 3000, 8000)]
_SPELLED_SHARE = 0.35


def banded(spec: FieldSpec, random: Random) -> FieldSpec:
    if spec.kind == "days":
        periods = PHRASING["periods"]["options"]
        holds = [tuple(line.split()) for line in sorted(random.sample(periods, 4), key=periods.index)]
        return replace(spec, kind="one", holds=tuple((own[0], *random.sample(own, 3)) for own in holds))
    unit, edges = spec.holds[0][0], random.choice(_EDGES)
    if spec.kind == "number":
        bands = [("exact", count, 0) for count in range(1, random.randint(4, 7))]
    else:
        bands = [
            ("most", edges[0], 0),
            *(("between", *ends) for ends in pairwise(edges)),
            ("least", edges[-1], 0),
        ]
    return replace(spec, kind="one", holds=tuple(_option(*band, unit, random) for band in bands))


def _option(shape: str, low: int, high: int, unit: str, random: Random) -> tuple[str, ...]:
    def written(pattern: str, *, spelled: bool) -> str:
        first, last = ("两" if end == 2 else an2cn(end) for end in (low, high))
        return pattern.format(a=first if spelled else low, b=last if spelled else high, u=unit)

    patterns: list[str] = PHRASING["amounts"].get(shape, ["{a}{u}"])
    rewordings = (
        written(random.choice(patterns), spelled=random.random() < _SPELLED_SHARE) for _ in range(3)
    )
    return written(patterns[shape == "between"], spelled=False), *rewordings
