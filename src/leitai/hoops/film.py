"""A game's frames as the viewer reads them: rows of numbers, their fields' names and the court's size."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from leitai.hoops.frames import Frame
from leitai.hoops.kit import court
from leitai.hoops.kit.roster import Character

FRAME_FIELDS = (
    "clock", "shot_clock", "home", "away", "ball_x", "ball_y", "ball_z",
    "ball_status", "holder", "possession", "must_clear",
)  # fmt: skip
# `action` is what the player's controls held during the tick that led to this frame.
POSE_FIELDS = ("x", "y", "z", "facing", "doing", "stunned", "power", "action")
DECIMALS = 2


class Film:
    def __init__(self, players: Sequence[Character]) -> None:
        self._players = players
        self._frames: list[list[float]] = []
        self._poses: list[list[list[float]]] = []
        self._events: list[dict[str, Any]] = []

    def __len__(self) -> int:
        return len(self._frames)

    def add(self, frame: Frame, actions: Sequence[int]) -> None:
        for event in frame.events:
            odds = {"chance": round(event.chance, DECIMALS), "contest": round(event.contest, DECIMALS)}
            self._events.append({"frame": len(self), **asdict(event), **odds})
        situation = (frame.ball_status, frame.holder, frame.possession, int(frame.must_clear))
        clocks = _rounded(frame.clock, frame.shot_clock)
        self._frames.append([*clocks, *frame.score, *_rounded(*frame.ball), *situation])
        self._poses.append(
            [
                [
                    *_rounded(pose.x, pose.y, pose.z, pose.facing),
                    pose.doing,
                    int(pose.stunned),
                    int(pose.power),
                    action,
                ]
                for pose, action in zip(frame.players, actions, strict=True)
            ]
        )

    def since(self, first: int) -> dict[str, Any]:
        return {
            "frames": self._frames[first:],
            "poses": self._poses[first:],
            "events": [event for event in self._events if event["frame"] >= first],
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


def _rounded(*numbers: float) -> list[float]:
    return [round(number, DECIMALS) for number in numbers]


def _introduction(player: Character) -> dict[str, Any]:
    ultimates = {str(action): skill.name for action, skill in player.skills.items() if skill.cost}
    return {"id": player.id, "name": player.name, "stature": player.stature, "ultimates": ultimates}
