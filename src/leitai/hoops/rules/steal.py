"""Steals: a swipe at a held ball, which leaves the defender flat-footed when it misses."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.kit.skill import Kind
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import AVERAGE_RATING, credit_stop, defence
from leitai.hoops.rules.contact import BODY_GAP
from leitai.hoops.rules.dice import roll
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import gap, ramp, unit
from leitai.hoops.rules.possession import take
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import doing, ratings

STEAL_CHANCE = 0.06  # chest to chest, between average players
INTO_TRAFFIC = 2.6  # times that, against a man who dribbles straight at the defender
DEAD_DRIBBLE_EXPOSURE = 2.0


@rule
def swipe(game: Game, thief: Player) -> None:
    ball = game.ball
    if ball.status != BallStatus.HELD or game.possession == thief.team:
        return
    holder, skill = game.players[ball.holder], doing(thief)
    handling = (ratings(holder).drive + ratings(holder).playmaking) / (2.0 * AVERAGE_RATING)
    chance = STEAL_CHANCE * skill.odds * doing(holder).exposure * defence(thief, 0.0) / handling
    chance *= ramp(gap(thief, holder), skill.reach + BODY_GAP / 2.0, BODY_GAP)
    if ball.dead_since != NOBODY:
        chance *= DEAD_DRIBBLE_EXPOSURE
    elif ball.dribbled and not game.must_clear:  # the game steers a clearing, so that is not held against him
        x, z = unit(thief.x - holder.x, thief.z - holder.z)
        chance *= 1.0 + (INTO_TRAFFIC - 1.0) * ramp(x * holder.facing_x + z * holder.facing_z, 0.3, 0.9)
    if doing(holder).kind == Kind.SHOT or holder.y > 0.0:
        chance = 0.0
    event = log(game, EventKind.STEAL, thief, holder.key)
    event.chance, event.success = chance, roll(game) < chance
    if event.success:
        holder.skill = holder.follow_on = 0
        credit_stop(game, thief)
        take(game, thief)
