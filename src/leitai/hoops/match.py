"""One game, spoken in the original competition's dicts, with a frame of each tick for replays."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from leitai.errors import LeitaiError
from leitai.hoops.courts import Courts
from leitai.hoops.frames import Event, EventKind, Frame, Pose
from leitai.hoops.infos import Round, event_entries, state_events
from leitai.hoops.kit.court import ACTIONS, GAME_SECONDS, IDLE, PLAYERS, TICK
from leitai.hoops.kit.fields import BallStatus, PlayerState, column, to_state
from leitai.hoops.kit.roster import LINEUPS

Item = list[Any]  # [infos, state, mask]

_KIND_NAMES = {kind.value: kind.name.lower() for kind in EventKind}
_POSE_FIELDS = ("position_x", "position_y", "position_z", "facing_x", "facing_z", "skill_state",
                "player_state", "power")  # fmt: skip
_POSE_COLUMNS = [column(field) for field in _POSE_FIELDS]


class Match:
    """Keys 0-2 are the home team and 3-5 the away team. A seed and the actions fix the game exactly."""

    def __init__(
        self,
        seed: int | None = None,
        lineup: int | None = None,
        seconds: float = GAME_SECONDS,
        asynchronous: bool = True,
    ) -> None:
        self._courts = Courts(
            1, seed, lineup=lineup, seconds=seconds, asynchronous=asynchronous, restart=False
        )
        observations, masks = self._courts.reset()
        self.observations, self.masks = observations[0], masks[0]
        self._game = self._courts.state[0]
        self._bodies = self._game["players"]
        self.lineup = int(self._game["lineup"])
        self.players = LINEUPS[self.lineup] * 2
        self.over = False
        self.events: tuple[Event, ...] = ()
        self.deciding = tuple(range(PLAYERS))
        self._chosen = np.zeros((1, PLAYERS), np.int64)
        self._round = Round(self.players)

    @property
    def score(self) -> tuple[int, int]:
        home, away = self._game["score"].tolist()
        return home, away

    @property
    def actions(self) -> tuple[int, ...]:
        """What each player's controls held in the last tick. An illegal action shows as 0."""
        return tuple(self._bodies["action"].tolist())

    @property
    def round_over(self) -> bool:
        return self._round.over or self.over

    def step(self, actions: Mapping[Any, Any]) -> None:
        """Play one tick. A deciding player who is left out repeats his previous action."""
        if self.over:
            raise LeitaiError("The game is over. Start a new one.")
        for key, action in actions.items():
            if int(key) in self.deciding:
                self._chosen[0, int(key)] = int(action) if 0 <= int(action) < ACTIONS else IDLE
        observations, masks, _, done = self._courts.step(self._chosen)
        self.observations, self.masks, self.over = observations[0], masks[0], bool(done[0])
        self.deciding = tuple(key for key, due in enumerate(self._bodies["deciding"].tolist()) if due)
        logged = self._game["events"][: self._game["event_count"]].tolist()
        self.events = tuple(Event(_KIND_NAMES[kind], *rest) for kind, *rest in logged)
        if self._round.over:
            self._round = Round(self.players)
        for event in self.events:
            self._round.record(event)

    def items(self) -> dict[int, Item]:
        """What the players who must decide now are shown."""
        return {key: self.item(key) for key in self.deciding}

    def item(self, key: int) -> Item:
        state = to_state(self.observations[key].tolist())
        return [self.infos(key), state, self.masks[key].astype(float).tolist()]

    def infos(self, key: int) -> dict[str, Any]:
        infos = event_entries(key, self.events, self.players)
        infos["state_event"] = state_events(key, self.events, self.observations[key].data)
        infos["end_values"] = self._round.end_values(key, self.score, self.over) if self.round_over else {}
        return infos

    def frame(self) -> Frame:
        game, ball = self._game, self._game["ball"]
        rows = zip(self.observations[:, _POSE_COLUMNS].tolist(), self._bodies["skill"].tolist(), strict=True)
        poses = tuple(
            Pose(x, y, z, math.atan2(face_z, face_x), int(doing), skill, state == PlayerState.STUNNED, power)
            for (x, y, z, face_x, face_z, doing, state, power), skill in rows
        )
        owned = ball["status"] in (BallStatus.HELD.value, BallStatus.PASS.value)
        return Frame(
            clock=round(int(game["length"] - game["tick"]) * TICK, 2),
            shot_clock=round(float(game["shot_clock"]), 2),
            score=self.score,
            ball=(float(ball["x"]), float(ball["y"]), float(ball["z"])),
            ball_status=int(ball["status"]),
            holder=int(ball["holder"]),
            possession=int(game["possession"]) if owned else -1,
            must_clear=owned and bool(game["must_clear"]),
            players=poses,
            events=self.events,
        )
