"""How each player wants to move: by his controls, or as his skill carries him."""

from leitai.hoops.kit.court import BASKET_X, BASKET_Z, PLAYERS, TEAM_SIZE, TICK
from leitai.hoops.kit.skill import Buff, Heading, Kind
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import boost, is_stunned
from leitai.hoops.rules.geometry import basket_distance, clamp, gap, length, towards_basket, unit
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import DIRECTIONS, doing, ratings

AGILITY = 0.7  # the share of a change of velocity that a runner makes in one tick
AT_REST = 0.3  # m/s; a player who lets go of the controls stops dead below this
GUARD_GAP = 1.0  # m in front of his man
SWITCH_GAP = 2.0  # m; a stance guards the ball instead of the marked man when it is this near
RIM_GAP = 0.6  # m short of the basket's centre, where a finish ends
ARM_LENGTH = 0.7
OUTWARD_ENOUGH = 0.35  # cosine; any straighter way out is left to the player


@rule
def top_speed(game: Game, player: Player) -> float:
    own = ratings(player)
    speed = own.sprint_speed if game.tick < player.sprint_until else own.run_speed
    if game.ball.holder == player.key:
        speed *= own.dribble_speed / own.run_speed
    return speed * boost(player, Buff.SPEED)


@rule
def steer(game: Game, player: Player) -> tuple[float, float]:
    """The direction of his controls, except that the game itself walks an uncleared ball out."""
    x, z = DIRECTIONS[player.move, 0], DIRECTIONS[player.move, 1]
    ball = game.ball
    if ball.holder != player.key:
        return x, z
    if ball.dead_since != NOBODY:
        return 0.0, 0.0
    if game.must_clear:
        out_x, out_z = unit(player.x - BASKET_X, min(player.z - BASKET_Z, -0.5))
        if x * out_x + z * out_z < OUTWARD_ENOUGH:
            x, z = out_x, out_z
    if x != 0.0 or z != 0.0:
        ball.dribbled = True
    return x, z


@rule
def approach(player: Player, x: float, z: float, short_by: float, speed: float) -> tuple[float, float]:
    """The velocity that takes him towards a spot, without running past it."""
    distance = length(x - player.x, z - player.z)
    along_x, along_z = unit(x - player.x, z - player.z)
    pace = clamp((distance - short_by) / TICK, 0.0, speed)
    return along_x * pace, along_z * pace


@rule
def guarded_man(game: Game, defender: Player) -> Player:
    key = (defender.key + TEAM_SIZE) % PLAYERS
    holder = game.ball.holder
    if holder // TEAM_SIZE == 1 - defender.team and gap(defender, game.players[holder]) < SWITCH_GAP:
        key = holder
    return game.players[key]


@rule
def skill_velocity(game: Game, player: Player) -> tuple[float, float]:
    skill, ball = doing(player), game.ball
    if skill.kind in (Kind.SHOT.value, Kind.STEAL.value) and player.skill_age >= skill.release:
        return 0.0, 0.0
    if skill.heading == Heading.BASKET or skill.heading == Heading.ONWARD:
        return player.course_x * skill.speed, player.course_z * skill.speed
    x, z, short_by, speed = ball.x, ball.z, ARM_LENGTH, skill.speed
    if skill.heading == Heading.RIM:
        on_time = (basket_distance(player) - RIM_GAP) / ((skill.release - player.skill_age) * TICK)
        x, z, short_by, speed = BASKET_X, BASKET_Z, RIM_GAP, clamp(on_time, 0.0, speed)
    elif skill.heading == Heading.LANDING:
        x, z, short_by = ball.landing_x, ball.landing_z, 0.2
    elif skill.heading == Heading.GUARD:
        man = guarded_man(game, player)
        basket_x, basket_z = towards_basket(man)
        x, z, short_by = man.x + basket_x * GUARD_GAP, man.z + basket_z * GUARD_GAP, 0.0
    return approach(player, x, z, short_by, speed)


@rule
def accelerate(game: Game, player: Player) -> None:
    skill = doing(player)
    if is_stunned(game, player):
        player.vx = player.vz = 0.0
    elif skill.heading == Heading.STEERED:
        x, z = steer(game, player)
        speed = min(top_speed(game, player), skill.speed)
        player.vx += AGILITY * (x * speed - player.vx)
        player.vz += AGILITY * (z * speed - player.vz)
        if x != 0.0 or z != 0.0:
            player.facing_x, player.facing_z = x, z
        elif length(player.vx, player.vz) < AT_REST:
            player.vx = player.vz = 0.0
    else:
        player.vx, player.vz = skill_velocity(game, player)
        if skill.kind != Kind.SHOT and length(player.vx, player.vz) > AT_REST:
            player.facing_x, player.facing_z = unit(player.vx, player.vz)


@rule
def jump_height(player: Player) -> float:
    """A parabola that ends with the skill, and that a shot times to peak at its release."""
    skill = doing(player)
    take_off = max(2 * skill.release - skill.ticks, 0)
    if skill.jump == 0.0 or player.skill_age <= take_off:
        return 0.0
    progress = (player.skill_age - take_off) / (skill.ticks - take_off)
    return 4.0 * skill.jump * progress * (1.0 - progress)
