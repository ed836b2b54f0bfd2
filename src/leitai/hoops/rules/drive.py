"""Drives, post moves and fakes: besides carrying the ball, each may shake the nearest defender."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.fields import SkillState
from leitai.hoops.kit.skill import Kind
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import AVERAGE_RATING, defence, is_stunned, stun
from leitai.hoops.rules.dice import roll
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import gap
from leitai.hoops.rules.marking import nearest_opponent
from leitai.hoops.rules.state import Game, Player
from leitai.hoops.rules.tables import doing, ratings

SHAKE_CHANCE = 0.2  # between average players
STANCE_RESISTANCE = 0.4
SHAKEN_TICKS = 3


@rule
def shake(game: Game, driver: Player) -> None:
    skill, defender = doing(driver), nearest_opponent(game, driver)
    if gap(driver, defender) > skill.reach or is_stunned(game, defender):
        return
    in_post = skill.state != SkillState.CROSSOVER
    rating = ratings(driver).post_offence if in_post else ratings(driver).drive
    chance = SHAKE_CHANCE * skill.odds * rating / AVERAGE_RATING / defence(defender, 1.0 if in_post else 0.0)
    if doing(defender).kind == Kind.DEFEND:
        chance *= STANCE_RESISTANCE
    if roll(game) < chance:
        log(game, EventKind.SHAKE, driver, defender.key).chance = chance
        stun(game, defender, SHAKEN_TICKS, SkillState.FORCED_STOP)
