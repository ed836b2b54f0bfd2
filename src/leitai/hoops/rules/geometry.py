"""Distances and directions on the floor."""

import math

from leitai.hoops.kit.court import ARC_RADIUS, BASKET_X, BASKET_Z, CORNER_X
from leitai.hoops.rules.compiler import rule
from leitai.hoops.rules.state import Player

TINY = 1e-9


@rule
def length(x: float, z: float) -> float:
    return math.sqrt(x * x + z * z)


@rule
def unit(x: float, z: float) -> tuple[float, float]:
    """The direction of a vector; (0, 0) for one of no length."""
    scale = 1.0 / (length(x, z) + TINY)
    return x * scale, z * scale


@rule
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@rule
def ramp(value: float, zero_at: float, one_at: float) -> float:
    """A straight line from 0 to 1, flat beyond both ends. It may rise or fall."""
    return clamp((value - zero_at) / (one_at - zero_at), 0.0, 1.0)


@rule
def gap(one: Player, other: Player) -> float:
    return length(one.x - other.x, one.z - other.z)


@rule
def basket_distance(player: Player) -> float:
    return length(player.x - BASKET_X, player.z - BASKET_Z)


@rule
def towards_basket(player: Player) -> tuple[float, float]:
    return unit(BASKET_X - player.x, BASKET_Z - player.z)


@rule
def beyond_arc(player: Player) -> bool:
    return abs(player.x) > CORNER_X or basket_distance(player) > ARC_RADIUS


@rule
def in_front(attacker: Player, defender: Player) -> float:
    """1 when the defender stands on the attacker's line to the basket, 0 beside him, -1 behind."""
    basket_x, basket_z = towards_basket(attacker)
    defender_x, defender_z = unit(defender.x - attacker.x, defender.z - attacker.z)
    return basket_x * defender_x + basket_z * defender_z
