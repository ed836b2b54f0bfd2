"""One person's games, one after another, each recorded from that person's point of view."""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from leitai.errors import LeitaiError
from leitai.hoops.agents import load_agent
from leitai.hoops.film import Film
from leitai.hoops.kit.court import PASS_TO_ALLY_1, TEAM_SIZE
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.kit.roster import CHARACTERS, LINEUPS
from leitai.hoops.live.buttons import action_for
from leitai.hoops.match import Match
from leitai.hoops.recordings import RecordingWriter


class Session(ExitStack):
    """The person is on the home team."""

    def __init__(
        self, player: str, teammates: str, against: str, folder: Path, seconds: float, seed: int | None = None
    ) -> None:
        super().__init__()
        named = {character.name.lower(): character for character in CHARACTERS}
        if player.lower() not in named:
            choices = ", ".join(character.name for character in CHARACTERS)
            raise LeitaiError(f"There is no player called {player!r}. Choose from {choices}.")
        self._character = named[player.lower()]
        self._agent_names, self._folder, self._seconds = (teammates, against), folder, seconds
        self._random = np.random.default_rng(seed)
        self.frames_recorded = 0
        self._start()
        folder.mkdir(parents=True, exist_ok=True)  # so that a bad folder is found before anyone has played

    def describe(self) -> dict[str, Any]:
        """The game so far, so that a page which is reloaded carries on. After the end, a new one."""
        if self._match.over:
            self._start()
        skills = self._character.skills
        return {
            "record": self._film.record(),
            "you": self._you,
            "opponent": self._agent_names[1],
            "skills": {action: skill.name for action, skill in skills.items() if action > PASS_TO_ALLY_1},
        }

    def step(self, move: int, buttons: Sequence[str | int]) -> dict[str, Any]:
        match, you, shown = self._match, self._you, len(self._film)
        if not match.over:
            row = match.observations[you].tolist()
            actions = self._others_actions()
            mask = match.masks[you].tolist()
            actions[you] = action_for(buttons, move, self._character, self._frame.players[you], mask)
            match.step(actions)
            # The original recordings hold no frames between a basket and the restart.
            if self._frame.ball_status != BallStatus.DEAD:
                self._writer.add(match.actions[you], row)
                self.frames_recorded += 1
            if match.round_over:
                self._writer.end_round()
            self._shoot_frame()
        legal = np.flatnonzero(match.masks[you]).tolist()
        return {**self._film.since(shown), "legal": legal, "over": match.over}

    def _start(self) -> None:
        self.close()
        lineups = [number for number, lineup in enumerate(LINEUPS) if self._character in lineup]
        lineup, seed = int(self._random.choice(lineups)), int(self._random.integers(2**31))
        self._agents = [load_agent(name, seed + side) for side, name in enumerate(self._agent_names)]
        # A person decides at every tick.
        self._match = Match(seed, lineup, self._seconds, asynchronous=False)
        self._you = LINEUPS[lineup].index(self._character)
        self._film = Film(self._match.players)
        self._writer = self.enter_context(RecordingWriter(self._folder, secrets.token_hex(16)))
        self._shoot_frame()

    def _shoot_frame(self) -> None:
        self._frame = self._match.frame()
        self._film.add(self._frame, self._match.actions)

    def _others_actions(self) -> dict[int, int]:
        items = self._match.items()
        actions: dict[int, int] = {}
        for side, agent in enumerate(self._agents):
            actions |= agent.act({key: item for key, item in items.items() if key // TEAM_SIZE == side})
        return actions
