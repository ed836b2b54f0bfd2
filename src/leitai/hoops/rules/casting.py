"""The life of a skill: it starts, takes effect at its release, and ends or is cancelled."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.fields import SkillState
from leitai.hoops.kit.skill import Heading, Kind, Need
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import grant_buff
from leitai.hoops.rules.contact import hold_screen
from leitai.hoops.rules.drive import shake
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import towards_basket
from leitai.hoops.rules.passing import throw
from leitai.hoops.rules.rebound import box_out
from leitai.hoops.rules.shot import release_shot
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.steal import swipe
from leitai.hoops.rules.tables import SkillRecord, doing, skill_for

FOLLOW_ON_TICKS = 3  # after a drive or a dash ends


@rule
def follow_on(skill: SkillRecord) -> int:
    if skill.kind == Kind.DRIVE:
        return Need.DRIVING.value if skill.state == SkillState.CROSSOVER else Need.POSTING.value
    return Need.DASHING.value if skill.kind == Kind.DASH else 0


@rule
def begin(game: Game, player: Player, action: int) -> None:
    skill = skill_for(player, action)
    player.skill, player.skill_age, player.y = action, 0, 0.0
    player.follow_on, player.follow_on_until = follow_on(skill), game.tick + skill.ticks + FOLLOW_ON_TICKS
    x, z = (player.facing_x, player.facing_z) if skill.heading == Heading.ONWARD else towards_basket(player)
    player.course_x = x * skill.turn_cos - z * skill.turn_sin
    player.course_z = x * skill.turn_sin + z * skill.turn_cos
    if skill.kind == Kind.SHOT:
        player.facing_x, player.facing_z = towards_basket(player)
    elif skill.kind == Kind.DRIVE:
        game.ball.dribbled = True


@rule
def cast(game: Game, player: Player, action: int) -> None:
    skill = skill_for(player, action)
    player.power -= skill.cost
    player.ready_at[skill.timer] = game.tick + skill.cooldown
    log(game, EventKind.SKILL, player, NOBODY).skill = action
    if skill.ticks > 0:
        begin(game, player, action)
    if skill.kind == Kind.SPRINT:
        player.sprint_until = game.tick + skill.release
    favoured = (
        throw(game, player, skill.target, skill.odds, skill.exposure) if skill.kind == Kind.PASS else player
    )
    grant_buff(game, favoured, skill)


@rule
def cancel(game: Game, player: Player) -> None:
    """A cancelled shot is a pump fake, and costs a player who has dribbled his dribble."""
    ball = game.ball
    if doing(player).kind == Kind.SHOT and ball.dribbled and ball.dead_since == NOBODY:
        ball.dead_since = game.tick
    player.skill, player.y = 0, 0.0


@rule
def take_effect(game: Game, player: Player) -> None:
    skill = doing(player)
    if skill.kind == Kind.SCREEN and player.skill_age >= skill.release:
        hold_screen(game, player)
    elif skill.kind == Kind.BOX_OUT:
        box_out(game, player)
    elif player.skill_age == skill.release:
        if skill.kind == Kind.STEAL:
            swipe(game, player)
        elif skill.kind == Kind.SHOT and game.ball.holder == player.key:
            release_shot(game, player)
        elif skill.kind == Kind.DRIVE and game.ball.holder == player.key:
            shake(game, player)
    if player.skill_age >= skill.ticks:
        player.skill = 0
