"""What a finished game does to its ladder: ratings, records, the contest's board and the next plan."""

from dataclasses import asdict

from django.dispatch import receiver

from leitai.ranking.elo import after_game
from leitai.site.contests.board.ledger import refresh_row
from leitai.site.ladders.games import game_finished
from leitai.site.ladders.models import Game, Ladder, Purpose
from leitai.site.ladders.periods import ask_for_plan
from leitai.site.ladders.planning import queue_plan
from leitai.site.ladders.replays import drop_old_replays


@receiver(game_finished)
def count_game(game: Game, **_: object) -> None:
    ladder = Ladder.objects.select_related("track__phase").filter(pk=game.track_id).first()
    if ladder is None or game.purpose == Purpose.REVIEW:
        return
    if game.purpose == Purpose.LIVE:
        _rate(game, ladder)
    drop_old_replays(ladder)
    if not ladder.games.due().exists():
        ask_for_plan(ladder)
        queue_plan(ladder)


def _rate(game: Game, ladder: Ladder) -> None:
    home, away, home_score = game.home, game.away, game.home_score
    assert home_score is not None
    if home.team is not None and home.team == away.team:
        return  # they became one team while the game ran
    ratings = after_game(home.rating, away.rating, home_score)
    scores = (home_score, 1 - home_score)
    for contender, side, rating, score in zip((home, away), game.sides, ratings, scores, strict=True):
        side.rating, side.change = rating, rating - contender.rating
        contender.rating = rating
        contender.wins += score == 1
        contender.draws += 0 < score < 1
        contender.losses += score == 0
        contender.timeouts += side.timeouts
        contender.save(update_fields=["rating", "wins", "draws", "losses", "timeouts"])
        if contender.team:
            refresh_row(ladder.track.phase, contender.team)
    game.reports = [asdict(side) for side in game.sides]
    game.save(update_fields=["reports"])
