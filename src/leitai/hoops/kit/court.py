"""The court's measures and the controls, in metres and seconds: x across, z towards the basket, y up."""

import math

TICK = 0.15
GAME_SECONDS = 180.0
SHOT_CLOCK = 20.0
SECOND_CHANCE_CLOCK = 12.0

BASKET_X, BASKET_Y, BASKET_Z = 0.0, 3.25, 12.65
ARC_RADIUS = 7.25
CORNER_X = 6.7

# The court has walls instead of an out-of-bounds rule.
X_LIMIT = 7.72
Z_MIN, Z_MAX = 1.93, 13.82

TEAM_SIZE = 3
PLAYERS = 2 * TEAM_SIZE

ACTIONS = 52
IDLE = 0
LAST_MOVE = 8
CANCEL = 9
PASS_TO_ALLY_0, PASS_TO_ALLY_1 = 10, 11
FIRST_SKILL = PASS_TO_ALLY_0

# From +x towards +z.
MOVE_DEGREES = {1: 90, 2: 270, 3: 180, 4: 0, 5: 135, 6: 45, 7: 225, 8: 315}
MOVES = {
    action: (round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12))
    for action, degrees in MOVE_DEGREES.items()
}
