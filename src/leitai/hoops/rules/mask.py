"""Which actions are legal: a player's situation as `Need` bits, held against each skill's needs."""

from leitai.hoops.kit.court import CANCEL, FIRST_SKILL, IDLE
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.kit.skill import Heading, Kind, Need
from leitai.hoops.rules.block import winding_up
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import is_stunned
from leitai.hoops.rules.formation import is_dead
from leitai.hoops.rules.geometry import basket_distance, length
from leitai.hoops.rules.possession import team_with_ball
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import doing, ratings, skill_for

STEAL_RANGE, PASS_STEAL_RANGE, BLOCK_RANGE = 2.0, 3.5, 3.2  # m from the ball
REBOUND_RANGE, DIVE_RANGE = 3.0, 4.0
MOVING_SPEED = 1.5  # m/s
CATCH_TICKS = 3
COMMITTED_TICKS = 2  # of a drive or a dash, before another skill can follow on


@rule
def bit(need: Need, holds: bool) -> int:
    return need.value if holds else 0


@rule
def body_situation(game: Game, player: Player) -> int:
    skill = doing(player)
    ready = skill.heading == Heading.STEERED or skill.kind == Kind.DEFEND
    under_way = skill.kind in (Kind.DRIVE.value, Kind.DASH.value) and player.skill_age >= COMMITTED_TICKS
    bits = bit(Need.READY, ready) | bit(Need.FLOWING, ready or under_way)
    if (ready or under_way) and game.tick < player.follow_on_until:
        bits |= player.follow_on
    return bits | bit(Need.MOVING, length(player.vx, player.vz) > MOVING_SPEED)


@rule
def ball_situation(game: Game, player: Player) -> int:
    ball, owners = game.ball, team_with_ball(game)
    distance = length(ball.x - player.x, ball.z - player.z)
    if ball.holder == player.key:
        caught = ball.sender != NOBODY and game.tick - ball.since < CATCH_TICKS
        bits = Need.BALL.value | bit(Need.LIVE_DRIBBLE, ball.dead_since == NOBODY) | bit(Need.CATCH, caught)
        winding = winding_up(game) == player.key
        return bits | bit(Need.CLEARED, not game.must_clear) | bit(Need.WINDING_UP, winding)
    if owners == player.team:
        return Need.OFF_BALL.value
    if owners != NOBODY:
        steal_range = STEAL_RANGE if ball.status == BallStatus.HELD else PASS_STEAL_RANGE
        blockable = winding_up(game) != NOBODY and distance < BLOCK_RANGE
        return (
            Need.DEFENCE.value | bit(Need.STEALABLE, distance < steal_range) | bit(Need.BLOCKABLE, blockable)
        )
    to_landing = length(ball.landing_x - player.x, ball.landing_z - player.z)
    reboundable = ball.reboundable and to_landing < REBOUND_RANGE
    bits = bit(Need.REBOUNDABLE, reboundable)
    if game.possession == NOBODY:
        return bits | bit(Need.JUMP_BALL, reboundable)
    bits |= bit(Need.SHOT_UP, ball.status == BallStatus.SHOT or ball.reboundable)
    return bits | bit(Need.LOOSE_BALL, ball.status == BallStatus.LOOSE and distance < DIVE_RANGE)


@rule
def situation(game: Game, player: Player) -> int:
    if is_dead(game) or is_stunned(game, player):
        return 0
    return body_situation(game, player) | ball_situation(game, player)


@rule
def can_start(game: Game, player: Player, action: int, from_basket: float) -> bool:
    skill = skill_for(player, action)
    # `&` keeps this free of branches; it runs about 150 times a tick.
    possible = (player.situation & skill.needs == skill.needs) & (game.tick >= player.ready_at[skill.timer])
    return possible & (skill.near <= from_basket) & (from_basket <= skill.far) & (player.power >= skill.cost)


@rule
def can_cancel(player: Player) -> bool:
    skill = doing(player)
    if skill.kind == Kind.SHOT:
        return player.situation & Need.WINDING_UP != 0 and skill.heading != Heading.RIM
    return skill.kind in (Kind.SCREEN.value, Kind.BOX_OUT.value, Kind.CALL.value, Kind.DEFEND.value)


@rule
def is_legal(game: Game, player: Player, action: int) -> bool:
    """For a player who is deciding. The controls may always point somewhere, even if he cannot follow."""
    if action < FIRST_SKILL:
        return action >= IDLE and (action != CANCEL or can_cancel(player))
    return action < ratings(player).action_count and can_start(game, player, action, basket_distance(player))
