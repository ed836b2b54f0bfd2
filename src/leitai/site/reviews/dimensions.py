"""A score's dimensions, as its scorer charted them: each has a score of its own and some distributions."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from leitai.site.contests.models import Contest, Track
from leitai.site.contests.models.programme import BY_SCORE
from leitai.site.ladders.table import match_tracks
from leitai.site.pages.charts import grouped_bars
from leitai.site.problems.brief import in_chinese
from leitai.site.submissions.models import RANKED, Judgement, Submission

StoredChart = dict[str, Any]


@dataclass(frozen=True)
class Dimension:
    name: str
    score: float | None
    stored: list[StoredChart]

    @property
    def charts(self) -> list[tuple[str, str]]:
        """Each one's title and its picture."""
        return [(_worded(chart, chart["title"]), _drawn(chart)) for chart in self.stored]


def dimensions_of(judgement: Judgement, track: Track, *, private: bool) -> list[Dimension]:
    metrics = judgement.private_metrics if private else judgement.public_metrics
    dimensions = []
    for group, members in groupby(judgement.charts, lambda chart: chart["group"]):
        charts = list(members)
        score = metrics.get(charts[0]["metric"])
        shown = 100 * score if score is not None and track.percentage else score
        dimensions.append(Dimension(_worded(charts[0], group), shown, charts))
    return dimensions


def charted_tracks(contest: Contest) -> list[Track]:
    """The games that are ranked by a score whose scorer draws charts, as its latest result shows."""
    tracks = []
    for track in match_tracks(contest):
        # A subquery, because SQLite would rather walk back through every submission of the site.
        latest = Submission.objects.filter(RANKED, pk__in=track.entries.values("pk")).order_by("-pk")
        if track.ranking == BY_SCORE and latest.values_list("judgement__charts__0__group", flat=True).first():
            tracks.append(track)
    return tracks


def _worded(chart: StoredChart, text: str) -> str:
    return str(chart["zh"].get(text, text)) if in_chinese() else text


def _drawn(chart: StoredChart) -> str:
    labels = [_worded(chart, label) for label in chart["labels"]]
    series = {_worded(chart, name): values for name, values in sorted(chart["series"].items())}
    return grouped_bars(_worded(chart, chart["title"]), labels, series)
