"""Pulls the fingertip towards the target as a damped spring would."""

import numpy as np
from numpy.typing import NDArray

UPPER_ARM, FOREARM = 0.10, 0.11
STIFFNESS, DAMPING = 4.0, 0.02


class Agent:
    def reset(self) -> None:
        """Called before each episode."""

    def act(self, observation: NDArray[np.float64]) -> list[float]:
        shoulder, elbow = np.arctan2(observation[2:4], observation[0:2])
        # How the fingertip moves when each joint turns.
        by_elbow = FOREARM * np.array([-np.sin(shoulder + elbow), np.cos(shoulder + elbow)])
        by_shoulder = UPPER_ARM * np.array([-np.sin(shoulder), np.cos(shoulder)]) + by_elbow
        pull = -STIFFNESS * observation[8:10]
        return list(np.array([by_shoulder @ pull, by_elbow @ pull]) - DAMPING * observation[6:8])
