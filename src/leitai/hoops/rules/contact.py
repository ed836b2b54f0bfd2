"""Bodies: players move, hold each other off by weight, run into screens and stay inside the walls."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import PLAYERS, TEAM_SIZE, TICK, X_LIMIT, Z_MAX, Z_MIN
from leitai.hoops.kit.fields import SkillState
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import is_stunned, stun
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import TINY, clamp, gap, length, unit
from leitai.hoops.rules.marking import opponent
from leitai.hoops.rules.state import Game, Player
from leitai.hoops.rules.tables import doing, ratings

BODY_GAP = 0.72  # m between the centres of two players who touch
SUBSTEPS = 3  # so that the fastest drive cannot pass through a body
DRIBBLER_WEIGHT = 0.3  # he cannot simply walk a defender to the rim
HEAD_ON = 0.85  # cosine
STOPPED_TICKS = 2
SCREENED_TICKS = 4
WARY_TICKS = 10  # after he was last stopped, a defender slips a screen
SCREEN_CLOSING_SPEED = 0.8  # m/s


@rule
def weight(game: Game, player: Player) -> float:
    dribbling = game.ball.holder == player.key and player.skill == 0
    return ratings(player).mass * (DRIBBLER_WEIGHT if dribbling else doing(player).weight)


@rule
def push_apart(game: Game, one: Player, other: Player) -> None:
    """Each gives ground, and loses closing speed, in inverse proportion to his weight."""
    distance = gap(one, other)
    x, z = (1.0, 0.0) if distance < TINY else ((other.x - one.x) / distance, (other.z - one.z) / distance)
    share = weight(game, other) / (weight(game, one) + weight(game, other))
    overlap = BODY_GAP - distance
    closing = max((one.vx - other.vx) * x + (one.vz - other.vz) * z, 0.0)
    shove(one, -x * share, -z * share, overlap, closing)
    shove(other, x * (1.0 - share), z * (1.0 - share), overlap, closing)


@rule
def shove(player: Player, x: float, z: float, overlap: float, closing: float) -> None:
    player.x = clamp(player.x + x * overlap, -X_LIMIT, X_LIMIT)
    player.z = clamp(player.z + z * overlap, Z_MIN, Z_MAX)
    player.vx += x * closing
    player.vz += z * closing


@rule
def stop_drive(game: Game, driver: Player, defender: Player) -> None:
    """A drive straight into a heavier opponent ends there."""
    if doing(driver).state != SkillState.CROSSOVER or is_stunned(game, defender):
        return
    x, z = unit(defender.x - driver.x, defender.z - driver.z)
    head_on = x * driver.course_x + z * driver.course_z > HEAD_ON
    if head_on and weight(game, defender) > weight(game, driver):
        stun(game, driver, STOPPED_TICKS, SkillState.STOPPED)


@rule
def move_bodies(game: Game) -> None:
    for _ in range(SUBSTEPS):
        for key in range(PLAYERS):
            player = game.players[key]
            player.x = clamp(player.x + player.vx * (TICK / SUBSTEPS), -X_LIMIT, X_LIMIT)
            player.z = clamp(player.z + player.vz * (TICK / SUBSTEPS), Z_MIN, Z_MAX)
        for key in range(PLAYERS):
            for other_key in range(key):
                one, other = game.players[key], game.players[other_key]
                if (one.x - other.x) ** 2 + (one.z - other.z) ** 2 < BODY_GAP**2:
                    if one.team != other.team:
                        stop_drive(game, one, other)
                        stop_drive(game, other, one)
                    push_apart(game, one, other)
    for key in range(PLAYERS):
        stop_at_wall(game.players[key])


@rule
def stop_at_wall(player: Player) -> None:
    if abs(player.x) == X_LIMIT and player.x * player.vx > 0.0:
        player.vx = 0.0
    if (player.z == Z_MIN and player.vz < 0.0) or (player.z == Z_MAX and player.vz > 0.0):
        player.vz = 0.0


@rule
def hold_screen(game: Game, screener: Player) -> None:
    """The first defender who runs at the screen is stopped for a moment, and that uses it up."""
    skill = doing(screener)
    for member in range(TEAM_SIZE):
        defender = opponent(game, screener, member)
        x, z = screener.x - defender.x, screener.z - defender.z
        distance = length(x, z)
        running_at_it = defender.vx * x + defender.vz * z > SCREEN_CLOSING_SPEED * distance
        wary = defender.stunned_until > 0 and game.tick < defender.stunned_until + WARY_TICKS
        if distance < skill.reach and running_at_it and not wary and defender.y == 0.0:
            log(game, EventKind.SCREEN, screener, defender.key)
            stun(game, defender, int(SCREENED_TICKS * skill.odds), SkillState.STOPPED)
            screener.skill = 0
            return
