"""Everything that a review's reviewers have to judge and have chosen, read at one moment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from leitai.site.accounts.models import User
from leitai.site.ladders.models import Game, State
from leitai.site.reviews import statistics
from leitai.site.reviews.models import FEWEST_REVIEWERS, Candidate, Choice, Review, Stage


@dataclass(frozen=True)
class Progress:
    done: int
    due: int

    @property
    def complete(self) -> bool:
        return self.done >= self.due


@dataclass(frozen=True)
class Line:
    candidate: Candidate
    rank: int | None  # the house model has none
    total: statistics.Total
    beats_house: bool


class Sheet:
    def __init__(self, review: Review) -> None:
        self.review = review
        self.candidates = list(review.candidates.select_related("contender__entry__team"))
        self.reviewers = list(review.reviewers.order_by("username"))
        self.games = list(review.games.order_by("pk"))
        self._teams = {one.contender_id: one.contender.team for one in self.candidates}
        self._own_team = dict(
            review.contest.entrants.filter(user__in=self.reviewers).values_list("user", "team")
        )
        stored = Choice.objects.filter(game__in=review.games).values_list("game", "reviewer", "for_home")
        self._choices = {(game, reviewer): for_home for game, reviewer, for_home in stored}

    def may_judge(self, reviewer: User, game: Game) -> bool:
        """Never a game of their own team, and nobody judges one that was forfeited."""
        teams = [team.pk for side in (game.home_id, game.away_id) if (team := self._teams[side])]
        return not game.forfeited and self._own_team.get(reviewer.pk) not in teams

    def choice_of(self, reviewer: User, game: Game) -> bool | None:
        """Whether they chose the home side."""
        return self._choices.get((game.pk, reviewer.pk)) if self.may_judge(reviewer, game) else None

    def choices_on(self, game: Game) -> tuple[int, int]:
        """How many chose the home side, and how many the away side."""
        choices = [self.choice_of(reviewer, game) for reviewer in self.reviewers]
        return choices.count(True), choices.count(False)

    def progress_of(self, reviewer: User) -> Progress:
        own = [game for game in self.games if self.may_judge(reviewer, game)]
        return Progress(sum(self.choice_of(reviewer, game) is not None for game in own), len(own))

    @property
    def progress(self) -> Progress:
        each = [self.progress_of(reviewer) for reviewer in self.reviewers]
        return Progress(sum(one.done for one in each), sum(one.due for one in each))

    @property
    def played(self) -> Progress:
        return Progress(sum(game.state == State.DONE for game in self.games), len(self.games))

    def games_lacking_choices(self) -> int:
        """A game needs five, or one from every reviewer who may judge it where those are fewer."""
        lacking = 0
        for game in self.games:
            able = sum(self.may_judge(reviewer, game) for reviewer in self.reviewers)
            lacking += not game.forfeited and sum(self.choices_on(game)) < max(1, min(able, FEWEST_REVIEWERS))
        return lacking

    @cached_property
    def _table(self) -> statistics.Floats:
        rows = [[self.choice_of(reviewer, game) for reviewer in self.reviewers] for game in self.games]
        return np.array(rows, dtype=float).reshape(len(self.games), len(self.reviewers))

    @cached_property
    def agreement(self) -> statistics.Agreement:
        return statistics.agreement(self._table)

    def lines(self) -> list[Line]:
        """Best first. Equal totals keep the leaderboard's order, and do not beat the house model."""
        ordered = sorted(zip(self.candidates, self._totals(), strict=True), key=lambda pair: -pair[1].points)
        lines: list[Line] = []
        above_house = any(one.contender.entry_id is None for one in self.candidates)
        for candidate, total in ordered:
            is_team = candidate.contender.entry_id is not None
            above_house &= is_team
            rank = 1 + sum(line.rank is not None for line in lines) if is_team else None
            lines.append(Line(candidate, rank, total, above_house))
        return lines

    def _totals(self) -> list[statistics.Total]:
        if self.review.stage == Stage.PUBLISHED:
            return [statistics.Total(one.points, (one.low, one.high)) for one in self.candidates]
        index = {one.contender_id: number for number, one in enumerate(self.candidates)}
        sides = np.array([(index[game.home_id], index[game.away_id]) for game in self.games], dtype=np.intp)
        forfeits = np.array(
            [[bool(side.fault_en) for side in game.sides] or [False, False] for game in self.games], float
        )
        return statistics.totals(self._table, sides.reshape(-1, 2), forfeits.reshape(-1, 2), len(index))
