"""What a rejudge would do to a board, before the switch."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from leitai.judge import Verdict
from leitai.site.contests.board.counting import ByScore, Candidate, rankings
from leitai.site.contests.board.totals import totals_of
from leitai.site.contests.models import Phase, Track, View
from leitai.site.contests.models.programme import BY_SCORE
from leitai.site.submissions.models import Rejudge


@dataclass(frozen=True)
class Move:
    """None is not being on the board."""

    team: str
    rank_before: int | None
    rank_after: int | None
    score_before: float | None
    score_after: float | None


@dataclass(frozen=True)
class _Rejudged(ByScore):
    rejudge: Rejudge

    def candidates(self, track: Track, view: View, teams: Collection[int] | None) -> Iterator[Candidate]:
        done = self.rejudge.judgements.exclude(verdict="")
        new = {row[0]: row[1:] for row in done.values_list("submission", "pk", "verdict", "public_score")}
        entries = track.entries.filter(submission__voided=False).order_by("team", "created_at", "pk")
        standing = ("submission__judgement", "submission__verdict", "submission__public_score")
        for pk, team, chosen, *old in entries.values_list("pk", "team", "chosen", *standing):
            judgement, verdict, score = new.get(pk, old)
            if verdict == Verdict.OK and score is not None:
                yield Candidate(team, judgement, score, chosen)


def moves(phase: Phase, view: View, rejudge: Rejudge) -> list[Move]:
    """The teams whose rank or score would change, in the new order."""
    tracks, version = list(phase.tracks.all()), rejudge.version
    results = []
    for track in tracks:
        ranking = rankings[track.ranking]
        if track.problem_id == version.problem_id and track.ranking == BY_SCORE:
            ranking = _Rejudged(rejudge)
            track.higher_is_better, track.percentage = version.higher_is_better, version.percentage
        results.append(ranking.results(track, view, None))
    names = dict(phase.contest.teams.filter(disqualification="").values_list("pk", "name"))
    totals = [total for total in totals_of(tracks, results) if total.team_id in names]
    after = {total.team_id: (rank, total.score) for rank, total in enumerate(totals, 1)}
    rows = phase.rows.filter(view=view).order_by("key").values_list("team", "score")
    before = {team: (rank, score) for rank, (team, score) in enumerate(rows, 1)}
    found = []
    for team in after | before:
        old, new = before.get(team, (None, None)), after.get(team, (None, None))
        if old != new:
            found.append(Move(names[team], old[0], new[0], old[1], new[1]))
    return found
