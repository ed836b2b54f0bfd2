"""Works out the joint angles that reach the target, and steers each joint to its angle."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

UPPER_ARM, FOREARM = 0.10, 0.11
ELBOW_LIMIT = 3.0  # radians
# Gentle, because torque costs as much as distance does.
STIFFNESS, DAMPING = 0.25, 0.04


def turns_to(target: Vector, angles: Vector) -> Vector:
    """The arm can reach a point with its elbow bent either way. This is the shorter of the two movements."""
    cosine = (target @ target - UPPER_ARM**2 - FOREARM**2) / (2 * UPPER_ARM * FOREARM)
    bend = np.arccos(np.clip(cosine, np.cos(ELBOW_LIMIT), 1))
    movements = []
    for elbow in (bend, -bend):
        offset = np.arctan2(FOREARM * np.sin(elbow), UPPER_ARM + FOREARM * np.cos(elbow))
        shoulder_turn = np.arctan2(target[1], target[0]) - offset - angles[0]
        movements.append(np.array([(shoulder_turn + np.pi) % (2 * np.pi) - np.pi, elbow - angles[1]]))
    return min(movements, key=lambda turns: float(turns @ turns))


class Agent:
    def act(self, observation: Vector) -> Vector:
        angles = np.arctan2(observation[2:4], observation[0:2])
        return STIFFNESS * turns_to(observation[4:6], angles) - DAMPING * observation[6:8]
