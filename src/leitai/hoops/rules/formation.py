"""Where play starts: the jump ball, and the restart after a basket or a shot-clock violation."""

import numpy as np

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import ACTIONS, PLAYERS, TEAM_SIZE, TICK
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.dice import roll
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import towards_basket
from leitai.hoops.rules.possession import knock_loose, take
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import LINEUP_MEMBERS

# (x, z) for each member of a line-up, big man first. The away team's jump-ball spots negate x.
JUMP_BALL_SPOTS = np.array([(-0.75, 8.5), (-1.75, 12.0), (-0.5, 5.0)])
ATTACK_SPOTS = np.array([(-3.0, 4.5), (3.0, 4.5), (0.0, 3.44)])
DEFENCE_SPOTS = np.array([(-3.0, 7.0), (3.0, 7.0), (0.0, 6.0)])
INBOUNDER = 2

TOSS_HEIGHT, TOSS_Z, TOSS_SPEED = 2.0, 8.5, 6.2
TOSS_LANDING_Z = 8.409
DEAD_TICKS = 5
DEAD_BALL_FALL = 4.5  # m/s


@rule
def place(player: Player, x: float, z: float) -> None:
    player.x, player.y, player.z = x, 0.0, z
    player.vx = player.vz = 0.0
    player.move = player.skill = player.skill_age = player.follow_on = 0
    player.stunned_until = player.boxed_until = player.sprint_until = 0


@rule
def tip_off(game: Game) -> None:
    """Start a new game."""
    drawn = int(roll(game) * len(LINEUP_MEMBERS))
    game.lineup = drawn if game.fixed_lineup == NOBODY else game.fixed_lineup
    game.tick = game.event_count = game.score[0] = game.score[1] = 0
    game.shot_clock = 0.0
    game.possession = NOBODY
    game.must_clear = False
    game.all_decide = True
    for key in range(PLAYERS):
        player = game.players[key]
        member = key % TEAM_SIZE
        player.key, player.team = key, key // TEAM_SIZE
        player.character = LINEUP_MEMBERS[game.lineup, member]
        player.facing_x, player.facing_z = 1.0 - 2.0 * player.team, 0.0
        place(player, JUMP_BALL_SPOTS[member, 0] * player.facing_x, JUMP_BALL_SPOTS[member, 1])
        player.buff = player.buff_until = 0
        player.power = player.buff_value = 0.0
        for timer in range(ACTIONS):
            player.ready_at[timer] = 0
    ball = game.ball
    knock_loose(game, 0.0, TOSS_SPEED, TOSS_LANDING_Z - TOSS_Z)
    ball.x, ball.y, ball.z = 0.0, TOSS_HEIGHT, TOSS_Z
    ball.landing_x, ball.landing_z = 0.0, TOSS_LANDING_Z
    ball.reboundable = True
    ball.sender = NOBODY


@rule
def wait_for_restart(game: Game) -> None:
    """Let the dead ball drop, then hand it to the team that was defending."""
    game.ball.y = max(game.ball.y - DEAD_BALL_FALL * TICK, 0.0)
    if game.tick - game.ball.since < DEAD_TICKS:
        return
    attackers = 1 - game.possession
    # Left and right swap at random, so that neither wing belongs to one player.
    side = 1.0 if roll(game) < 0.5 else -1.0
    for key in range(PLAYERS):
        player = game.players[key]
        spots = ATTACK_SPOTS if player.team == attackers else DEFENCE_SPOTS
        place(player, side * spots[key % TEAM_SIZE, 0], spots[key % TEAM_SIZE, 1])
        facing = 1.0 if player.team == attackers else -1.0
        basket_x, basket_z = towards_basket(player)
        player.facing_x, player.facing_z = facing * basket_x, facing * basket_z
    inbounder = game.players[attackers * TEAM_SIZE + INBOUNDER]
    take(game, inbounder)
    game.event_count = 0  # standing beyond the arc already is no clearing to report
    log(game, EventKind.RESTART, inbounder, NOBODY)


@rule
def is_dead(game: Game) -> bool:
    return game.ball.status == BallStatus.DEAD
