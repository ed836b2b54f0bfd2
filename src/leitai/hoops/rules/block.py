"""Blocks: a defender who is in the air and near enough when the ball is let go may swat it away."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import TEAM_SIZE
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.kit.skill import Kind
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import credit_stop, defence
from leitai.hoops.rules.contact import BODY_GAP
from leitai.hoops.rules.dice import between, roll
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import basket_distance, gap, in_front, ramp, unit
from leitai.hoops.rules.marking import opponent
from leitai.hoops.rules.possession import knock_loose
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import doing, ratings

BLOCK_CHANCE = 0.09  # chest to chest at the rim, at the top of the jump
JUMP_SHOT_SHARE = 0.4  # of that chance, far from the rim
FROM_BEHIND_SHARE = 0.4
FULL_JUMP = 0.7  # m
SWAT_SPEED = 4.0  # m/s
RIM_ZONE, POST_ZONE = 2.0, 5.0  # m from the basket


@rule
def winding_up(game: Game) -> int:
    """The key of the player who is about to let a shot go, or NOBODY."""
    holder = game.ball.holder
    if game.ball.status == BallStatus.HELD and doing(game.players[holder]).kind == Kind.SHOT:
        return holder
    return NOBODY


@rule
def inside(shooter: Player) -> float:
    """1 at the rim, falling to 0 where the post ends."""
    return ramp(basket_distance(shooter), POST_ZONE, RIM_ZONE)


@rule
def height_edge(defender: Player, shooter: Player) -> float:
    """A centimetre of height is worth one percent."""
    return 1.0 + (ratings(defender).stature - ratings(shooter).stature) / 100.0


@rule
def block_chance(shooter: Player, defender: Player) -> float:
    leap = doing(defender)
    if leap.kind != Kind.BLOCK:
        return 0.0
    near_rim = inside(shooter)
    chance = BLOCK_CHANCE * leap.odds * doing(shooter).exposure
    chance *= ramp(gap(shooter, defender), leap.reach, BODY_GAP) * ramp(defender.y, 0.0, FULL_JUMP)
    chance *= JUMP_SHOT_SHARE + (1.0 - JUMP_SHOT_SHARE) * near_rim
    chance *= max(ramp(in_front(shooter, defender), -0.5, 0.5), FROM_BEHIND_SHARE)
    return chance * defence(defender, near_rim) * height_edge(defender, shooter)


@rule
def try_blocks(game: Game, shooter: Player) -> bool:
    for member in range(TEAM_SIZE):
        defender = opponent(game, shooter, member)
        chance = block_chance(shooter, defender)
        if chance == 0.0:
            continue
        event = log(game, EventKind.BLOCK, defender, shooter.key)
        event.chance = chance
        event.success = roll(game) < chance
        if event.success:
            x, z = unit(shooter.x - defender.x, shooter.z - defender.z)
            veer = between(game, -1.0, 1.0)
            knock_loose(game, (x - z * veer) * SWAT_SPEED, 1.0, (z + x * veer) * SWAT_SPEED)
            credit_stop(game, defender)
            return True
    return False
