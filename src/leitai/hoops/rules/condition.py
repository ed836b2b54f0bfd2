"""What can come over a player: buffs, stuns and the power that pays for ultimates."""

from leitai.hoops.kit.fields import SkillState
from leitai.hoops.kit.roster import Trigger
from leitai.hoops.kit.skill import Buff
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.state import Game, Player
from leitai.hoops.rules.tables import PASSIVES, SkillRecord, ratings

POWER_PER_SECOND = 10.0
POWER_FOR_A_PLAY = 40.0  # a basket, a steal, a block or a defensive rebound
MAX_POWER = 2500.0
AVERAGE_RATING = 80.0


@rule
def grant_buff(game: Game, player: Player, skill: SkillRecord) -> None:
    """A player has one buff at a time, and a smaller one does not push out a greater."""
    if skill.buff != Buff.NONE and skill.buff_value >= player.buff_value:
        player.buff = skill.buff
        player.buff_value = skill.buff_value
        player.buff_until = game.tick + skill.buff_ticks


@rule
def boost(player: Player, buff: Buff) -> float:
    return 1.0 + player.buff_value / 100.0 if player.buff == buff else 1.0


@rule
def trigger_passive(game: Game, player: Player, trigger: Trigger) -> None:
    if ratings(player).trigger == trigger:
        grant_buff(game, player, PASSIVES[player.character])


@rule
def add_power(player: Player, power: float) -> None:
    player.power = min(player.power + power, MAX_POWER)


@rule
def credit_stop(game: Game, defender: Player) -> None:
    add_power(defender, POWER_FOR_A_PLAY)
    trigger_passive(game, defender, Trigger.STOP)


@rule
def stun(game: Game, player: Player, ticks: int, state: SkillState) -> None:
    player.skill = 0
    player.y = 0.0
    player.follow_on = 0
    player.stunned_until = game.tick + ticks
    player.stun_state = state.value


@rule
def is_stunned(game: Game, player: Player) -> bool:
    return game.tick < player.stunned_until


@rule
def defence(defender: Player, inside: float) -> float:
    """His defence against an average player's, from outside (`inside` = 0) to the post (1)."""
    own = ratings(defender)
    rating = own.outside_defence + (own.post_defence - own.outside_defence) * inside
    return (0.5 + 0.5 * rating / AVERAGE_RATING) * boost(defender, Buff.DEFENCE)
