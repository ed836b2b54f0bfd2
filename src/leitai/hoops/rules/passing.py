"""Passes: choosing the receiver, the flight, and the defenders' chances along the way."""

from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import TEAM_SIZE, TICK
from leitai.hoops.kit.fields import BallStatus, SkillState
from leitai.hoops.kit.skill import Kind, Target
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.condition import AVERAGE_RATING, credit_stop, defence, is_stunned, stun
from leitai.hoops.rules.dice import between, roll
from leitai.hoops.rules.events import log
from leitai.hoops.rules.geometry import basket_distance, gap, length, ramp, unit
from leitai.hoops.rules.marking import ally, opponent, room
from leitai.hoops.rules.possession import knock_loose, set_status, take
from leitai.hoops.rules.state import NOBODY, Game, Player
from leitai.hoops.rules.tables import doing, ratings

PASS_SPEED = 14.0  # m/s
PASS_HEIGHT = 1.4
LONG_PASS = 10.0  # m; the receiver of a longer one needs a moment to gather it
GATHER_TICKS = 3
CALL_BONUS = 3.0  # m of room that calling for the ball is worth, when the game picks a receiver
DEAD_DRIBBLE_TICKS = 12  # then the game passes for him

LANE_WIDTH = 0.9  # m to each side of the ball
INTERCEPT_CHANCE = 0.3  # for an average defender right in the lane
REACHING_IN = 2.2  # times that, during a steal
REACTION_DISTANCE = 3.0  # m of flight before a defender has his whole chance
POINT_BLANK = 0.3  # the share of it that he has with no time to react
DEFLECTED_SHARE = 0.4
DEFLECTION_SPEED = 3.5  # m/s


@rule
def appeal(game: Game, receiver: Player, target: int) -> float:
    called = CALL_BONUS if doing(receiver).kind == Kind.CALL else 0.0
    return called + (-basket_distance(receiver) if target == Target.NEAREST_RIM else room(game, receiver))


@rule
def choose_receiver(game: Game, passer: Player, target: int) -> Player:
    first, second = ally(game, passer, 0), ally(game, passer, 1)
    if target == Target.ALLY_0 or target == Target.ALLY_1:
        return first if target == Target.ALLY_0 else second
    return first if appeal(game, first, target) >= appeal(game, second, target) else second


@rule
def throw(game: Game, passer: Player, target: int, pace: float, exposure: float) -> Player:
    """Send the ball on its way, and return the receiver."""
    ball = game.ball
    receiver = choose_receiver(game, passer, target)
    log(game, EventKind.PASS, passer, receiver.key)
    if doing(receiver).kind == Kind.CALL:
        exposure *= doing(receiver).exposure
    set_status(game, BallStatus.PASS)
    ball.x, ball.y, ball.z = passer.x, PASS_HEIGHT + passer.y, passer.z
    ball.sender, ball.receiver = passer.key, receiver.key
    ball.pass_speed = PASS_SPEED * pace
    ball.pass_exposure = exposure * 2.0 / (1.0 + ratings(passer).playmaking / AVERAGE_RATING)
    ball.pass_length = gap(passer, receiver)
    ball.tried = 0
    return receiver


@rule
def pass_if_stuck(game: Game) -> None:
    ball = game.ball
    holder = game.players[ball.holder]
    if ball.dead_since != NOBODY and game.tick - ball.dead_since >= DEAD_DRIBBLE_TICKS and holder.skill == 0:
        throw(game, holder, Target.MOST_OPEN.value, 1.0, 1.0)


@rule
def intercept_chance(game: Game, defender: Player, off_line: float) -> float:
    passer = game.players[game.ball.sender]
    chance = INTERCEPT_CHANCE * ramp(off_line, LANE_WIDTH, 0.0) * defence(defender, 0.0)
    chance *= game.ball.pass_exposure * max(
        ramp(gap(passer, defender), 0.0, REACTION_DISTANCE) ** 2, POINT_BLANK
    )
    if doing(defender).kind == Kind.STEAL:
        chance *= REACHING_IN * doing(defender).odds
    return 0.0 if is_stunned(game, defender) else min(chance, 0.9)


@rule
def intercepted(game: Game, x: float, z: float, travel: float) -> bool:
    """Each defender gets one chance, as the ball goes by him on its way along (x, z)."""
    ball = game.ball
    passer = game.players[ball.sender]
    for member in range(TEAM_SIZE):
        defender = opponent(game, passer, member)
        along = (defender.x - ball.x) * x + (defender.z - ball.z) * z
        if ball.tried & (1 << member) or not 0.0 <= along <= travel:
            continue
        ball.tried |= 1 << member
        chance = intercept_chance(game, defender, abs((defender.x - ball.x) * z - (defender.z - ball.z) * x))
        if roll(game) >= chance:
            continue
        log(game, EventKind.PASS_FAIL, passer, ball.receiver)
        if roll(game) < DEFLECTED_SHARE:
            ball.x, ball.z = defender.x, defender.z
            veer = between(game, -DEFLECTION_SPEED, DEFLECTION_SPEED)
            knock_loose(game, x * DEFLECTION_SPEED - z * veer, 2.0, z * DEFLECTION_SPEED + x * veer)
        else:
            log(game, EventKind.STEAL, defender, passer.key).chance = chance
            credit_stop(game, defender)
            take(game, defender)
        return True
    return False


@rule
def fly_pass(game: Game) -> None:
    """The ball follows its receiver, so a pass can be stolen but never overthrown."""
    ball = game.ball
    receiver = game.players[ball.receiver]
    remaining = length(receiver.x - ball.x, receiver.z - ball.z)
    x, z = unit(receiver.x - ball.x, receiver.z - ball.z)
    travel = min(ball.pass_speed * TICK, remaining)
    if intercepted(game, x, z, travel):
        return
    ball.x += x * travel
    ball.z += z * travel
    if travel == remaining:
        take(game, receiver)
        if ball.pass_length > LONG_PASS:
            log(game, EventKind.LONG_PASS, game.players[ball.sender], receiver.key)
            stun(game, receiver, GATHER_TICKS, SkillState.FORCED_STOP)
