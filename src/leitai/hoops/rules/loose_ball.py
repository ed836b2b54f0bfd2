"""A ball that nobody holds: it falls, bounces, and comes back off the walls."""

from leitai.hoops.kit.court import TICK, X_LIMIT, Z_MAX, Z_MIN
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.geometry import clamp
from leitai.hoops.rules.state import Ball

GRAVITY = 9.8
BOUNCE = 0.55  # the share of its speed that the ball keeps, off the floor or a wall
SKID = 0.7  # the share of its speed along the floor that it keeps in a bounce
OVERHANG = 0.32  # m by which the ball may pass the players' walls


@rule
def fly(ball: Ball) -> None:
    ball.x += ball.vx * TICK
    ball.z += ball.vz * TICK
    ball.y += (ball.vy - 0.5 * GRAVITY * TICK) * TICK
    ball.vy -= GRAVITY * TICK


@rule
def keep_in_court(x: float, z: float) -> tuple[float, float]:
    return clamp(x, -X_LIMIT - OVERHANG, X_LIMIT + OVERHANG), clamp(z, Z_MIN - OVERHANG, Z_MAX + OVERHANG)


@rule
def bounce(ball: Ball) -> None:
    x, z = keep_in_court(ball.x, ball.z)
    if x != ball.x:
        ball.x, ball.vx = x, -BOUNCE * ball.vx
    if z != ball.z:
        ball.z, ball.vz = z, -BOUNCE * ball.vz
    if ball.y < 0.0:
        ball.y, ball.vy = 0.0, -BOUNCE * ball.vy
        ball.vx *= SKID
        ball.vz *= SKID
