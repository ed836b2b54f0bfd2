"""Playing planned games: each is a job, a core stays free for uploads, and a result is stored once."""

import logging
from dataclasses import asdict
from datetime import timedelta

from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from leitai.site.contests.models import Track
from leitai.site.jobs.lengthy import lengthy_at_once
from leitai.site.jobs.line import enqueue
from leitai.site.ladders.models import Game, Purpose, State
from leitai.site.ladders.refereeing import Report, referee
from leitai.site.locks import locked
from leitai.site.storage import discard

logger = logging.getLogger(__name__)

MOST_STARTS = 5  # a game that takes its worker down every time must not block the others
PAUSE_AFTER_TROUBLE = timedelta(minutes=5)

# With `game`, inside the transaction that stores its result, under the lock "results".
game_finished = Signal()


def new_game(
    track: Track, purpose: Purpose, home: int, away: int, seed: int, setup: int | None = None
) -> Game:
    """Not yet saved."""
    gpu = track.problem.settings.runtime.gpu
    return Game(track=track, purpose=purpose, home_id=home, away_id=away, seed=seed, setup=setup, gpu=gpu)


def start_games() -> None:
    """Give jobs to the games that have waited longest, as far as there is room."""
    with locked("results"):
        # Apart, or games that wait for a worker with a GPU would hold up all others.
        for gpu in (False, True):
            games = Game.objects.filter(gpu=gpu).order_by("pk")
            room = lengthy_at_once(gpu) - games.filter(state=State.STARTED).count()
            for pk in games.due().values_list("pk", flat=True)[: max(room, 0)]:
                games.filter(pk=pk).update(state=State.STARTED)
                enqueue(play, pk, subject=f"game:{pk}", gpu=gpu, lengthy=True)


def play(game_id: int) -> None:
    """The job for one game. A fault of the site's never counts against an agent: the game waits."""
    started = Game.objects.filter(pk=game_id, state=State.STARTED)
    started.update(starts=F("starts") + 1)
    related = ("track__problem__version", "home__entry__submission", "away__entry__submission")
    if (game := started.select_related(*related).first()) is None:
        return
    if game.starts > MOST_STARTS:
        _postpone(game, f"Its run was cut short {MOST_STARTS} times. See the workers' logs.")
        return
    try:
        report = referee(game)
    except Exception as error:
        logger.exception("Game %s could not be played, and will be tried again.", game.pk)
        _postpone(game, f"{type(error).__name__}: {error}")
    else:
        finish(game, report)


def finish(game: Game, report: Report) -> None:
    """Write the result, unless another run of the same job already has, or the game was called off."""
    values = {
        "state": State.DONE,
        "trouble": "",
        "home_score": report.home_score,
        "gap": report.gap,
        "reports": [asdict(side) for side in report.sides],
        "game_name": report.game_name,
        "setup_name": report.setup_name,
        "replay": report.replay,
    }
    try:
        with locked("results"):
            unplayed = Game.objects.filter(pk=game.pk, seed=game.seed).exclude(state=State.DONE)
            if counted := unplayed.update(finished_at=timezone.now(), **values):
                game_finished.send(Game, game=Game.objects.get(pk=game.pk))
                start_games()
    except BaseException:
        discard(report.replay)
        raise
    if not counted:
        discard(report.replay)


def _postpone(game: Game, trouble: str) -> None:
    Game.objects.filter(pk=game.pk, state=State.STARTED).update(
        state=State.WAITING, starts=0, trouble=trouble, retry_at=timezone.now() + PAUSE_AFTER_TROUBLE
    )
