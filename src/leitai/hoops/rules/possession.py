"""Whose ball it is: taking and losing it, the shot clock, and clearing it beyond the arc."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import SECOND_CHANCE_CLOCK, SHOT_CLOCK, TEAM_SIZE, TICK
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import TINY, beyond_arc
from leitai.hoops.rules.state import NOBODY, Game, Player


@rule
def set_status(game: Game, status: BallStatus) -> None:
    ball = game.ball
    ball.status = status.value
    ball.since = game.tick
    ball.holder = NOBODY
    ball.receiver = NOBODY
    ball.dead_since = NOBODY
    ball.reboundable = False


@rule
def team_with_ball(game: Game) -> int:
    """NOBODY during a shot or a loose ball."""
    status = game.ball.status
    return game.possession if status == BallStatus.HELD or status == BallStatus.PASS else NOBODY


@rule
def claim(game: Game, player: Player) -> None:
    """Set the shot clock and the duty to clear, as his team comes by the ball."""
    if player.team != game.possession:
        game.possession = player.team
        game.shot_clock = SHOT_CLOCK
        game.must_clear = True
    elif game.ball.reboundable:
        game.shot_clock = SECOND_CHANCE_CLOCK


@rule
def take(game: Game, player: Player) -> None:
    ball = game.ball
    claim(game, player)
    if ball.status != BallStatus.PASS or game.players[ball.sender].team != player.team:
        ball.sender = NOBODY
    ball.picked_up = ball.status == BallStatus.LOOSE
    set_status(game, BallStatus.HELD)
    ball.holder = player.key
    ball.dribbled = False
    player.follow_on = 0
    if player.y == 0.0:
        player.skill = 0
    carry(game)


@rule
def carry(game: Game) -> None:
    ball = game.ball
    holder = game.players[ball.holder]
    ball.x, ball.y, ball.z = holder.x, holder.y, holder.z
    if game.must_clear and beyond_arc(holder):
        game.must_clear = False
        log(game, EventKind.CLEARED, holder, NOBODY)


@rule
def knock_loose(game: Game, vx: float, vy: float, vz: float) -> None:
    set_status(game, BallStatus.LOOSE)
    game.ball.vx, game.ball.vy, game.ball.vz = vx, vy, vz


@rule
def run_shot_clock(game: Game) -> None:
    """A shot that is already in the air beats the clock, which then waits for the rebound."""
    ball = game.ball
    if game.possession == NOBODY or ball.status == BallStatus.DEAD or ball.reboundable:
        return
    game.shot_clock = max(game.shot_clock - TICK, 0.0)
    if game.shot_clock < TINY and ball.status != BallStatus.SHOT:
        offender = ball.holder if ball.holder != NOBODY else TEAM_SIZE * game.possession
        log(game, EventKind.TIMEOUT, game.players[offender], NOBODY)
        set_status(game, BallStatus.DEAD)
