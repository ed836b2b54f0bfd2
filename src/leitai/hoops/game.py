"""3v3 basketball as a game that the judge can referee."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from leitai.hoops.film import Film
from leitai.hoops.kit.agent import Policy
from leitai.hoops.kit.court import ACTIONS, GAME_SECONDS, IDLE, PLAYERS, TEAM_SIZE
from leitai.hoops.kit.roster import LINEUPS
from leitai.judge.game import Game, Play, Resident, Viewer

HERE = Path(__file__).parent
STAGE_SCRIPTS = tuple(
    HERE / "viewer" / f"{name}.js" for name in ("words", "timeline", "camera", "court", "figures", "stage")
)
STAGE_STYLE = HERE / "viewer/viewer.css"
LONGEST_GAME_SECONDS = 3600
CHINESE_NAMES = {"Jokic": "约基奇", "Zion": "锡安", "James": "詹姆斯", "Thompson": "汤普森", "Curry": "库里"}


def keys_of(side: int) -> range:
    return range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)


class BasketballPlay(Play):
    """A side's action has an item for each of its players: an action, or None to repeat the last."""

    def __init__(self, seed: int, lineup: int, seconds: float, *, asynchronous: bool = True) -> None:
        # Numba is imported only now, so that a site can show replays without it.
        from leitai.hoops.match import Match

        self.match = Match(seed, lineup, seconds, asynchronous)
        self.film = Film(self.match.players)
        self.film.add(self.match.frame(), self.match.actions)

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def score(self) -> tuple[float, float]:
        return self.match.score

    def view(self, side: int) -> object:
        match = self.match
        return {
            key: (match.infos(key), match.observations[key].tobytes(), match.masks[key].tobytes())
            for key in match.deciding
            if key in keys_of(side)
        } or None

    def read(self, side: int, reply: Any) -> list[int | None]:
        if not isinstance(reply, dict):
            return [IDLE] * TEAM_SIZE
        return [_action(reply[str(key)]) if str(key) in reply else None for key in keys_of(side)]

    def step(self, actions: Sequence[Any]) -> None:
        chosen = {
            key: action
            for side, team in enumerate(actions)
            for key, action in zip(keys_of(side), team or (), strict=False)
            if action is not None
        }
        self.match.step(chosen)
        self.film.add(self.match.frame(), self.match.actions)

    def record(self) -> dict[str, Any]:
        return self.film.record()


def _action(value: Any) -> int:
    return value if type(value) is int and 0 <= value < ACTIONS else IDLE


def _resident(policy: Policy) -> Resident:
    """It reads the rows themselves, which a sandboxed entry gets as dicts and has to turn back."""
    previous = np.full(PLAYERS, IDLE, np.int64)

    def act(play: Play, side: int) -> list[int | None] | None:
        assert isinstance(play, BasketballPlay)
        match = play.match
        keys = [key for key in match.deciding if key in keys_of(side)]
        if not keys:
            return None
        previous[keys] = policy(match.observations[keys], match.masks[keys], previous[keys])
        return [int(previous[key]) if key in keys else None for key in keys_of(side)]

    return act


class Basketball(Game):
    seconds: float = Field(default=GAME_SECONDS, ge=1, le=LONGEST_GAME_SECONDS)

    @property
    def entry_file(self) -> str:
        return "submission.py"

    @property
    def adapter(self) -> tuple[Path, ...]:
        return HERE / "adapter.py", HERE / "kit/fields.py"

    @property
    def viewer(self) -> Viewer:
        return Viewer((*STAGE_SCRIPTS, HERE / "viewer/replay.js"), (STAGE_STYLE,))

    @property
    def setups(self) -> tuple[str, ...]:
        return tuple(", ".join(player.name for player in lineup) for lineup in LINEUPS)

    @property
    def zh(self) -> Mapping[str, str]:
        return {setup: "、".join(CHINESE_NAMES[name] for name in setup.split(", ")) for setup in self.setups}

    @property
    def built_in_agents(self) -> tuple[str, ...]:
        from leitai.hoops.agents import BUILT_IN

        # The first is the default baseline.
        return tuple(sorted(BUILT_IN, key=lambda name: name != "scripted"))

    def write_agent(self, name: str, folder: Path) -> None:
        from leitai.hoops.agents import write_entry

        write_entry(name, folder)

    def resident(self, name: str, seed: int) -> Resident:
        from leitai.hoops.agents import load_policy

        # The same draw as in entries/*.py.txt.
        return _resident(load_policy(name, random.Random(seed).getrandbits(32)))

    def start(self, seed: int, setup: int) -> Play:
        return BasketballPlay(seed, setup, self.seconds)
