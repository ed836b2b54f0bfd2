"""Rebounds: where a miss goes, box-outs, and who comes up with any loose ball."""

import math

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import BASKET_X, BASKET_Y, BASKET_Z, PLAYERS, SHOT_CLOCK, TEAM_SIZE, Z_MAX
from leitai.hoops.kit.skill import Kind, Target
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import credit_stop, defence, is_stunned
from leitai.hoops.rules.dice import between, roll
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import basket_distance, gap, length, unit
from leitai.hoops.rules.loose_ball import GRAVITY
from leitai.hoops.rules.marking import opponent
from leitai.hoops.rules.passing import throw
from leitai.hoops.rules.possession import claim, knock_loose, take
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import doing, ratings

CAROM_RISE = (2.6, 4.4)  # m/s
CAROM_LENGTH = (0.7, 2.4)  # m, for a miss from the rim
LONG_CAROM = 0.07  # the share by which each metre of the shot lengthens it
CATCH_HEIGHT = 2.6  # m; the landing spot is where the ball falls through it
STANDING_REACH, JUMPING_REACH = 0.95, 1.28  # times the player's stature
ARM_REACH = 0.85  # m along the floor, without a skill
BOXED_OUT = 0.3  # what is left of a claim against a box-out
BOXED_TICKS = 5
TIP_PACE, TIP_EXPOSURE = 0.6, 0.5  # against a plain pass
DEFENDERS_EDGE = 1.8  # calibrated: the offence takes about a third of rebounds in 3x3
FLAT_FOOTED = 0.5  # a claim without a rebounding skill
SETTLE_TICKS = 2  # before anyone can get hold of a ball that has just come loose


@rule
def carom(game: Game) -> None:
    """Long shots come off long, and every miss lands inside the court."""
    ball = game.ball
    distance = between(game, CAROM_LENGTH[0], CAROM_LENGTH[1])
    distance *= 1.0 + LONG_CAROM * basket_distance(game.players[ball.sender])
    x, z = unit(between(game, -1.0, 1.0), between(game, -1.0, 0.25))
    ball.landing_x, ball.landing_z = BASKET_X + x * distance, min(BASKET_Z + z * distance, Z_MAX)
    rise = between(game, CAROM_RISE[0], CAROM_RISE[1])
    seconds = (rise + math.sqrt(rise * rise + 2.0 * GRAVITY * (BASKET_Y - CATCH_HEIGHT))) / GRAVITY
    knock_loose(game, (ball.landing_x - BASKET_X) / seconds, rise, (ball.landing_z - BASKET_Z) / seconds)
    ball.reboundable = True
    game.shot_clock = SHOT_CLOCK


@rule
def box_out(game: Game, player: Player) -> None:
    """Seal off every near opponent who is farther from the basket. It takes them a moment to get free."""
    skill = doing(player)
    for member in range(TEAM_SIZE):
        rival = opponent(game, player, member)
        if gap(player, rival) < skill.reach and basket_distance(rival) > basket_distance(player):
            rival.boxed_until = game.tick + int(BOXED_TICKS * skill.odds)


@rule
def claim_strength(game: Game, player: Player) -> float:
    """0 when the ball is out of his reach; otherwise his share in the draw for it."""
    ball, skill = game.ball, doing(player)
    going_for_it = skill.kind == Kind.REBOUND
    reach = skill.reach if going_for_it else ARM_REACH
    boxed_out = game.tick < player.boxed_until
    stature = ratings(player).stature / 100.0
    # A player who is boxed out gets nothing from a jump.
    leaping = going_for_it and not boxed_out
    highest = player.y + JUMPING_REACH * stature if leaping else STANDING_REACH * stature
    distance = length(ball.x - player.x, ball.z - player.z)
    if ball.y > highest or distance > reach or is_stunned(game, player) or skill.kind == Kind.SHOT:
        return 0.0
    effort = skill.odds if going_for_it else FLAT_FOOTED
    if ball.reboundable and player.team != game.possession:
        effort *= DEFENDERS_EDGE
    if boxed_out:
        effort *= BOXED_OUT
    return (1.3 - distance / reach) * defence(player, 1.0) * effort


@rule
def scramble(game: Game) -> None:
    """One weighted draw among everyone who can reach the ball."""
    ball = game.ball
    if game.tick - ball.since < SETTLE_TICKS or (ball.vy > 0.0 and ball.y > CATCH_HEIGHT):
        return
    if ball.y < CATCH_HEIGHT and ball.vy < 0.0:
        ball.landing_x, ball.landing_z = ball.x, ball.z
    winner, total = NOBODY, 0.0
    for key in range(PLAYERS):
        strength = claim_strength(game, game.players[key])
        total += strength
        if strength > 0.0 and roll(game) * total < strength:
            winner = key
    if winner != NOBODY:
        secure(game, game.players[winner])


@rule
def secure(game: Game, player: Player) -> None:
    off_the_rim = game.ball.reboundable and game.possession != NOBODY
    log(game, EventKind.REBOUND if off_the_rim else EventKind.PICKUP, player, NOBODY)
    if off_the_rim and player.team != game.possession:
        credit_stop(game, player)
    skill = doing(player)
    if skill.kind == Kind.REBOUND and skill.target != Target.NOBODY:
        claim(game, player)
        throw(game, player, skill.target, TIP_PACE, TIP_EXPOSURE)
    else:
        take(game, player)
