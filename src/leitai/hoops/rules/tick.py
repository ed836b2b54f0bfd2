"""One tick of one game, from the players' actions to the next decisions."""

from numpy import int64
from numpy.typing import NDArray

from leitai.hoops.kit.court import CANCEL, IDLE, LAST_MOVE, PLAYERS, TICK
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.rules.casting import cancel, cast, take_effect
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import POWER_PER_SECOND, add_power
from leitai.hoops.rules.contact import move_bodies
from leitai.hoops.rules.dice import roll
from leitai.hoops.rules.formation import wait_for_restart
from leitai.hoops.rules.loose_ball import bounce, fly
from leitai.hoops.rules.mask import is_legal, situation
from leitai.hoops.rules.movement import accelerate, jump_height
from leitai.hoops.rules.passing import fly_pass, pass_if_stuck
from leitai.hoops.rules.possession import carry, run_shot_clock
from leitai.hoops.rules.rebound import scramble
from leitai.hoops.rules.shot import reach_rim
from leitai.hoops.rules.state import Game, Player

SKIP_DRAWS = 2  # so at least four players decide in every tick
SKIP_CHANCE = 0.4


@rule
def listen(game: Game, player: Player, action: int) -> None:
    """A player who is not deciding keeps running the way he was. An illegal action is no action."""
    if not player.deciding:
        player.action = player.move
        return
    player.action = action if is_legal(game, player, action) else IDLE
    if player.action <= LAST_MOVE:
        player.move = player.action
    elif player.action == CANCEL:
        cancel(game, player)
    else:
        cast(game, player, action)


@rule
def age(game: Game, player: Player) -> None:
    player.skill_age += 1
    player.y = jump_height(player)
    add_power(player, POWER_PER_SECOND * TICK)
    if game.tick >= player.buff_until:
        player.buff, player.buff_value = 0, 0.0


@rule
def move_ball(game: Game) -> None:
    ball = game.ball
    if ball.status == BallStatus.HELD:
        carry(game)
        pass_if_stuck(game)
    elif ball.status == BallStatus.PASS:
        fly_pass(game)
    elif ball.status == BallStatus.DEAD:
        wait_for_restart(game)
    elif ball.status == BallStatus.SHOT:
        # A shot that leaves the hand before the horn counts.
        if game.tick - ball.since >= ball.flight_ticks or game.tick >= game.length:
            reach_rim(game)
        elif game.tick > ball.since:
            fly(ball)
    else:
        fly(ball)
        bounce(ball)
        scramble(game)


@rule
def call_for_decisions(game: Game) -> None:
    """Up to two players sit a tick out: never twice running, with the ball, or when there is news."""
    skipping = 0
    if game.asynchronous and not game.all_decide and game.tick < game.length:
        for _ in range(SKIP_DRAWS):
            key = int(roll(game) * PLAYERS / SKIP_CHANCE)
            if key < PLAYERS and key != game.ball.holder and game.players[key].deciding:
                skipping |= 1 << key
    for key in range(PLAYERS):
        player = game.players[key]
        player.deciding = not skipping & (1 << key)
        player.situation = situation(game, player)


@rule
def play_tick(game: Game, actions: NDArray[int64]) -> None:
    game.event_count = 0
    game.expected_gain = 0.0
    game.all_decide = False
    for key in range(PLAYERS):
        listen(game, game.players[key], actions[key])
    for key in range(PLAYERS):
        accelerate(game, game.players[key])
    game.tick += 1
    move_bodies(game)
    for key in range(PLAYERS):
        age(game, game.players[key])
    for key in range(PLAYERS):
        if game.players[key].skill != 0:
            take_effect(game, game.players[key])
    run_shot_clock(game)
    move_ball(game)
