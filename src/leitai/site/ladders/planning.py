"""The job that plans a ladder's next games, a batch at a time, and fits its final order."""

import math
from collections.abc import Sequence

from django.dispatch import receiver

from leitai.ranking.bradley_terry import Standing, fit
from leitai.ranking.elo import Played
from leitai.ranking.ladder import Entry, Fixture, Settling, next_games
from leitai.site.contests.board.ledger import rebuild
from leitai.site.jobs.lengthy import lengthy_at_once
from leitai.site.jobs.line import enqueue
from leitai.site.jobs.models import Job
from leitai.site.jobs.signals import tick
from leitai.site.ladders.games import new_game, start_games
from leitai.site.ladders.models import Contender, Game, Ladder, Period, Purpose, State
from leitai.site.ladders.periods import PURPOSES, period_of
from leitai.site.locks import locked

# The closed period divides the margin by this, which takes its square times the games.
CLOSED_PRECISION = 2
SMALLEST_BATCH = 4
# A plan costs a fit of the whole field, so a large field gets a large batch.
ENTRIES_PER_PLANNED_GAME = 4


def settling_in(ladder: Ladder, period: Period) -> Settling:
    if period == Period.OPEN:
        return Settling(ladder.margin, most_games=ladder.most_games)
    margin = ladder.margin / CLOSED_PRECISION if period == Period.CLOSED else math.inf
    return Settling(margin, most_games=ladder.most_games * CLOSED_PRECISION**2)


def queue_plan(ladder: Ladder) -> None:
    subject = f"ladder:{ladder.pk}"
    with locked("results"):
        if not Job.objects.filter(subject=subject).exists():
            enqueue(plan, ladder.pk, subject=subject)


def plan(ladder_id: int) -> None:
    """The arithmetic runs outside the lock. If anything changed meanwhile, another plan follows."""
    ladder = Ladder.objects.select_related("track__phase").filter(pk=ladder_id, paused=False).first()
    if ladder is None:
        return
    period = period_of(ladder)
    purpose = PURPOSES.get(period)
    # What has not started by the end of its period is not played.
    ladder.games.filter(state=State.WAITING).exclude(purpose=str(purpose)).delete()
    entries = _entries(ladder)
    pending, played = _games(ladder, purpose, entries) if purpose else ([], [])
    batch = max(SMALLEST_BATCH, 2 * lengthy_at_once(), len(entries) // ENTRIES_PER_PLANNED_GAME)
    count = batch - len(pending) if purpose and len(entries) > 1 else 0
    settling = settling_in(ladder, period)
    fixtures = next_games(entries, played, pending, count=count, settling=settling) if count > 0 else []
    order = _final_order(played) if purpose == Purpose.FINAL else []
    with locked("results"):
        if not Ladder.objects.filter(pk=ladder.pk, paused=False).exists():
            return
        playing = {entry.name for entry in _entries(ladder)}
        Game.objects.bulk_create(
            new_game(ladder.track, purpose, int(one.home), int(one.away), one.seed)
            for one in fixtures
            if purpose and {one.home, one.away} <= playing
        )
        if purpose == Purpose.FINAL:
            _store_order(ladder, order)
        Ladder.objects.filter(pk=ladder.pk, changes=ladder.changes).update(planned_for=period)
        start_games()


def _entries(ladder: Ladder) -> list[Entry]:
    playing = Contender.objects.playing().filter(track=ladder.pk).order_by("pk")
    return [
        Entry(str(pk), str(team) if team else None) for pk, team in playing.values_list("pk", "entry__team")
    ]


def _games(ladder: Ladder, purpose: Purpose, entries: Sequence[Entry]) -> tuple[list[Fixture], list[Played]]:
    """Only games between rivals who still play, which keeps the fit as small as the field."""
    teams = {int(entry.name): entry.team or f"house {entry.name}" for entry in entries}
    pending, played = [], []
    games = ladder.games.filter(purpose=purpose).values_list("home", "away", "home_score", "gap")
    for home, away, score, gap in games:
        if home in teams and away in teams and teams[home] != teams[away]:
            if score is None:
                pending.append(Fixture(str(home), str(away), seed=0))
            else:
                played.append(Played(str(home), str(away), score, gap))
    return pending, played


def _final_order(played: Sequence[Played]) -> list[Standing]:
    names = sorted({name for game in played for name in (game.home, game.away)})
    return fit(names, played).standings() if names else []


def _store_order(ladder: Ladder, order: Sequence[Standing]) -> None:
    Contender.objects.filter(track=ladder.pk).update(final_rating=None, final_margin=0, final_games=0)
    for one in order:
        Contender.objects.filter(pk=int(one.entry)).update(
            final_rating=one.rating, final_margin=one.interval[1] - one.rating, final_games=one.games
        )
    rebuild(ladder.track.phase)


@receiver(tick)
def keep_ladders_going(**_: object) -> None:
    for ladder in Ladder.objects.filter(paused=False).select_related("track__phase"):
        if ladder.planned_for != period_of(ladder):
            queue_plan(ladder)
    if Game.objects.due().exists():
        start_games()
