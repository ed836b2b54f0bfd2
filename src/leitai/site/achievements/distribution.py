"""The picture of how a problem's best scores are spread."""

from functools import lru_cache

import numpy as np
from django.utils.translation import gettext as _

from leitai.site.achievements.models import Best
from leitai.site.pages.charts import histogram
from leitai.site.problems.models import Problem

BINS = 20
FARTHEST_SHOWN = 5  # percent: a few wild raw scores at the bad end would squeeze the rest into one bar


def distribution(problem: Problem, revision: str, own: float | None) -> str:
    counts, edges = _binned(problem.pk, revision, problem.percentage, problem.higher_is_better)
    return histogram(_("Distribution of best scores"), counts, edges, own, _("You"))


@lru_cache(maxsize=1024)
def _binned(pk: int, revision: str, percentage: bool, rising: bool) -> tuple[list[int], list[float]]:
    shortfalls = np.array(Best.objects.filter(problem=pk).values_list("shortfall", flat=True))
    scores = -shortfalls if rising else shortfalls
    if percentage:
        low, high = 0.0, 100.0
    elif rising:
        low, high = np.percentile(scores, FARTHEST_SHOWN, method="lower"), scores.max()
    else:
        low, high = scores.min(), np.percentile(scores, 100 - FARTHEST_SHOWN, method="higher")
    margin = max(abs(low), 1.0) / 2 if np.isclose(low, high) else 0.0
    counts, edges = np.histogram(scores.clip(low, high), np.linspace(low - margin, high + margin, BINS + 1))
    return counts.tolist(), edges.tolist()
