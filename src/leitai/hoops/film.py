"""A game's frames as the viewer reads them: rows of numbers, their fields' names and the court's size."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from leitai.hoops.frames import Event, Frame
from leitai.hoops.kit import court
from leitai.hoops.kit.roster import Character

FRAME_FIELDS = (
    "clock", "shot_clock", "home", "away", "ball_x", "ball_y", "ball_z",
    "ball_status", "holder", "possession", "must_clear",
)  # fmt: skip
# `action` is what the player's controls held during the tick that led to this frame.
POSE_FIELDS = ("x", "y", "z", "facing", "doing", "stunned", "action")
EVENT_FIELDS = ("kind", "player", "target", "success", "points", "skill")
DECIMALS = 2


class Film:
    """Numbers are kept flat while the game runs, and rounded all at once when they are asked for."""

    def __init__(self, players: Sequence[Character]) -> None:
        self._players = players
        self._frames = array("d")
        self._poses = array("d")
        self._events: list[tuple[int, Event]] = []

    def __len__(self) -> int:
        return len(self._frames) // len(FRAME_FIELDS)

    def add(self, frame: Frame, actions: Sequence[int]) -> None:
        self._events += [(len(self), event) for event in frame.events]
        situation = (frame.ball_status, frame.holder, frame.possession, frame.must_clear)
        self._frames.extend((frame.clock, frame.shot_clock, *frame.score, *frame.ball, *situation))
        for pose, action in zip(frame.players, actions, strict=True):
            self._poses.extend((pose.x, pose.y, pose.z, pose.facing, pose.doing, pose.stunned, action))

    def since(self, first: int) -> dict[str, Any]:
        return {
            "frames": _rows(self._frames, first, len(FRAME_FIELDS)),
            "poses": _rows(self._poses, first, court.PLAYERS, len(POSE_FIELDS)),
            "events": [_described(number, event) for number, event in self._events if number >= first],
        }

    def record(self) -> dict[str, Any]:
        return {
            "tick": court.TICK,
            "court": {
                "basket": [court.BASKET_X, court.BASKET_Y, court.BASKET_Z],
                "arc_radius": court.ARC_RADIUS,
                "corner_x": court.CORNER_X,
                "x_limit": court.X_LIMIT,
                "z_min": court.Z_MIN,
                "z_max": court.Z_MAX,
            },
            "players": [_introduction(player) for player in self._players],
            "frame_fields": list(FRAME_FIELDS),
            "pose_fields": list(POSE_FIELDS),
            **self.since(0),
        }


def _rows(numbers: Sequence[float], first: int, *shape: int) -> list[Any]:
    rounded = np.reshape(numbers, (-1, *shape))[first:].round(DECIMALS)
    # Whole numbers are written without ".0", which keeps a replay small.
    return list(np.where(rounded % 1 == 0, rounded.astype(int).astype(object), rounded).tolist())


def _described(frame: int, event: Event) -> dict[str, Any]:
    odds = {"chance": round(event.chance, DECIMALS), "contest": round(event.contest, DECIMALS)}
    return {"frame": frame, **{name: getattr(event, name) for name in EVENT_FIELDS}, **odds}


def _introduction(player: Character) -> dict[str, Any]:
    ultimates = {str(action): skill.name for action, skill in player.skills.items() if skill.cost}
    return {"id": player.id, "name": player.name, "stature": player.stature, "ultimates": ultimates}
