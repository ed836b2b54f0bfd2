"""One player's game, tick by tick: the one shape in which recordings and agents' games are measured."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitai.hoops.kit.court import BASKET_X, BASKET_Z, PLAYERS, TEAM_SIZE, TICK
from leitai.hoops.kit.fields import PLAYER_BLOCKS, BallStatus, column

Places = NDArray[np.complex128]  # x + iz, in metres from the basket
Flags = NDArray[np.bool_]
Whole = NDArray[np.int64]

# Faster than any skill: the player has been put in place for a restart.
TELEPORT_SPEED = 14.0

_GAME_FIELDS = ("ball_position_x", "ball_position_z", "ball_status", "team_own_ball", "enemy_team_own_ball")
_PLAYER_FIELDS = ("character_id", "position_x", "position_z", "is_ball_owner")
# The part of an observation that `from_observations` needs.
COLUMNS = [column(field) for field in _GAME_FIELDS] + [
    column(field, block) for block in PLAYER_BLOCKS for field in _PLAYER_FIELDS
]


@dataclass(frozen=True)
class Track:
    """Every array has a row for each tick."""

    character: int
    me: Places
    allies: Places
    opponents: Places
    ball: Places
    status: Whole
    holding: Flags
    attacking: Flags
    defending: Flags
    actions: Whole | None  # what he did about that tick; a recording has them for one player only

    @cached_property
    def live(self) -> Flags:
        return np.asarray(self.status > BallStatus.DEAD)

    @cached_property
    def steps(self) -> Places:
        """From each tick to the next."""
        return np.diff(self.me)

    @cached_property
    def joined(self) -> Flags:
        """Whether play runs on unbroken from each tick to the next."""
        return np.asarray(self.live[:-1] & self.live[1:] & (np.abs(self.steps) < TELEPORT_SPEED * TICK))

    @cached_property
    def nearest_opponent(self) -> Places:
        nearest = np.abs(self.opponents - self.me[:, None]).argmin(axis=1)
        return np.asarray(self.opponents[np.arange(len(self.me)), nearest])


@dataclass(frozen=True)
class _Court:
    places: Places  # [ticks, 6], a team at a time
    ball: Places
    status: Whole
    holding: Flags  # [ticks, 6]
    owning: Flags  # [ticks, 2]

    def track(self, key: int, character: int, actions: Whole | None) -> Track:
        side = key // TEAM_SIZE
        allies = [other for other in range(PLAYERS) if other // TEAM_SIZE == side and other != key]
        opponents = [other for other in range(PLAYERS) if other // TEAM_SIZE != side]
        places = (self.places[:, key], self.places[:, allies], self.places[:, opponents])
        possession = (self.holding[:, key], self.owning[:, side], self.owning[:, 1 - side])
        return Track(character, *places, self.ball, self.status, *possession, actions)


def _placed(x: NDArray[Any], z: NDArray[Any]) -> Places:
    return np.asarray((x - BASKET_X) + 1j * (z - BASKET_Z), dtype=np.complex128)


def from_observations(rows: NDArray[Any], actions: Whole, *, everyone: bool = False) -> Iterator[Track]:
    """The observer's track, from the COLUMNS of his observations, and with `everyone` the other five too."""
    ball_x, ball_z, status = rows[:, :3].T
    characters, x, z, holding = (
        rows[:, len(_GAME_FIELDS) :].reshape(len(rows), PLAYERS, -1).transpose(2, 0, 1)
    )
    owning = rows[:, 3 : len(_GAME_FIELDS)] > 0
    court = _Court(_placed(x, z), _placed(ball_x, ball_z), status.astype(np.int64), holding > 0, owning)
    for key in range(PLAYERS if everyone else 1):
        yield court.track(key, int(characters[0, key]), None if key else actions)


def from_record(record: Mapping[str, Any], side: int) -> Iterator[Track]:
    """The tracks of one side's players, from a replay's record."""
    frames = dict(zip(record["frame_fields"], np.array(record["frames"]).T, strict=True))
    poses = dict(zip(record["pose_fields"], np.array(record["poses"]).transpose(2, 0, 1), strict=True))
    # A frame holds the action that led to it, so the last frame has no action of its own.
    court = _Court(
        _placed(poses["x"], poses["z"])[:-1],
        _placed(frames["ball_x"], frames["ball_z"])[:-1],
        frames["ball_status"][:-1].astype(np.int64),
        frames["holder"][:-1, None] == np.arange(PLAYERS),
        frames["possession"][:-1, None] == np.arange(2),
    )
    for key in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        yield court.track(key, record["players"][key]["id"], poses["action"][1:, key].astype(np.int64))
