"""Shots: the chance from player, distance and contest, then the flight and the basket."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import ARC_RADIUS, BASKET_X, BASKET_Y, BASKET_Z, TEAM_SIZE, TICK
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.kit.roster import Trigger
from leitai.hoops.kit.skill import Buff, Heading, Kind
from leitai.hoops.rules.block import height_edge, inside, try_blocks
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import (
    AVERAGE_RATING,
    POWER_FOR_A_PLAY,
    add_power,
    boost,
    defence,
    is_stunned,
    trigger_passive,
)
from leitai.hoops.rules.dice import roll
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import basket_distance, beyond_arc, clamp, gap, in_front, ramp
from leitai.hoops.rules.loose_ball import GRAVITY
from leitai.hoops.rules.marking import opponent
from leitai.hoops.rules.possession import set_status
from leitai.hoops.rules.rebound import carom
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import doing, ratings

AT_THE_RIM, MID_RANGE = 1.0, 3.5  # m
DEEP, HOPELESS = 7.7, 12.0  # m; a three's chance falls to nothing between these
MID_RANGE_BASE, MID_RANGE_PER_RATING = 0.27, 0.002

OPEN_BONUS, RIM_OPEN_BONUS = 1.2, 1.42  # an open shot against an averagely contested one
CONTEST_COST, RIM_CONTEST_COST = 0.78, 0.57  # what a full contest takes off that
UNGUARDED, SMOTHERED = 2.2, 0.8  # m to a defender
BEHIND_SHARE = 0.2  # of the contest, from a defender who has been beaten
HANDS_DOWN, IN_STANCE, IN_THE_AIR = 0.75, 0.9, 1.1
HELP_SHARE = 0.6  # of their contest, from all but the best-placed defender
OFF_THE_DRIBBLE = 0.92
LEAST_CHANCE, BEST_CHANCE = 0.02, 0.97

ASSIST_TICKS = 14
RELEASE_HEIGHT = 1.2  # times the player's stature
FLIGHT_BASE, FLIGHT_PER_METRE = 0.2, 0.14  # s


@rule
def base_chance(shooter: Player) -> float:
    """From his record at the rim, through his ratings at mid-range, to his record from three."""
    own, distance = ratings(shooter), basket_distance(shooter)
    middle = MID_RANGE_BASE + MID_RANGE_PER_RATING * (2.0 * own.outside_offence + own.post_offence) / 3.0
    chance = own.rim_accuracy + (middle - own.rim_accuracy) * ramp(distance, AT_THE_RIM, MID_RANGE)
    chance += (own.three_accuracy - middle) * ramp(distance, MID_RANGE, ARC_RADIUS - 0.5)
    return chance * ramp(distance, HOPELESS, DEEP)


@rule
def contest_by(game: Game, shooter: Player, defender: Player) -> float:
    if is_stunned(game, defender):
        return 0.0
    kind = doing(defender).kind
    effort = IN_STANCE if kind == Kind.DEFEND else HANDS_DOWN
    if kind == Kind.BLOCK and defender.y > 0.0:
        effort = IN_THE_AIR
    nearness = ramp(gap(shooter, defender), UNGUARDED, SMOTHERED)
    position = BEHIND_SHARE + (1.0 - BEHIND_SHARE) * ramp(in_front(shooter, defender), -0.2, 0.8)
    return effort * nearness * position * defence(defender, inside(shooter)) * height_edge(defender, shooter)


@rule
def contest(game: Game, shooter: Player) -> float:
    best = total = 0.0
    for member in range(TEAM_SIZE):
        one = contest_by(game, shooter, opponent(game, shooter, member))
        best, total = max(best, one), total + one
    return best + HELP_SHARE * (total - best)


@rule
def shot_chance(game: Game, shooter: Player, pressure: float) -> float:
    skill = doing(shooter)
    at_rim = RIM_CONTEST_COST / (0.7 + 0.3 * ratings(shooter).post_offence / AVERAGE_RATING)
    cost = CONTEST_COST + (at_rim - CONTEST_COST) * inside(shooter)
    bonus = OPEN_BONUS + (RIM_OPEN_BONUS - OPEN_BONUS) * inside(shooter)
    chance = base_chance(shooter) * (bonus - cost * pressure * skill.exposure)
    if game.ball.dribbled and skill.heading != Heading.RIM:
        chance *= OFF_THE_DRIBBLE
    return clamp(chance * skill.odds * boost(shooter, Buff.AIM), LEAST_CHANCE, BEST_CHANCE)


@rule
def release_shot(game: Game, shooter: Player) -> None:
    """The outcome is settled here; the flight only shows it."""
    ball = game.ball
    pressure = contest(game, shooter)
    assister = ball.sender if game.tick - ball.since <= ASSIST_TICKS else NOBODY
    shot = log(game, EventKind.SHOOT, shooter, assister)
    shot.points = 3 if beyond_arc(shooter) else 2
    shot.chance, shot.contest = shot_chance(game, shooter, pressure), min(pressure, 1.0)
    ball.x, ball.z = shooter.x, shooter.z
    ball.y = shooter.y + RELEASE_HEIGHT * ratings(shooter).stature / 100.0
    if try_blocks(game, shooter):
        shot.success = False
        return
    shot.success = roll(game) < shot.chance
    game.expected_gain += (1 - 2 * shooter.team) * shot.points * shot.chance
    set_status(game, BallStatus.SHOT)
    ball.sender = shooter.key
    ball.points = shot.points if shot.success else 0
    ball.flight_ticks = int((FLIGHT_BASE + FLIGHT_PER_METRE * basket_distance(shooter)) / TICK + 0.5)
    seconds = ball.flight_ticks * TICK
    ball.vx, ball.vz = (BASKET_X - ball.x) / seconds, (BASKET_Z - ball.z) / seconds
    ball.vy = (BASKET_Y - ball.y) / seconds + 0.5 * GRAVITY * seconds


@rule
def reach_rim(game: Game) -> None:
    ball = game.ball
    shooter = game.players[ball.sender]
    ball.x, ball.y, ball.z = BASKET_X, BASKET_Y, BASKET_Z
    if ball.points == 0:
        trigger_passive(game, shooter, Trigger.MISS)
        carom(game)
        return
    game.score[shooter.team] += ball.points
    game.gain += (1 - 2 * shooter.team) * ball.points
    add_power(shooter, POWER_FOR_A_PLAY)
    log(game, EventKind.SCORE, shooter, NOBODY).points = ball.points
    set_status(game, BallStatus.DEAD)
