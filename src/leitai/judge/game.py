"""What a two-sided game is. Packages register theirs under the entry point group `leitai.games`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from leitai.judge.plugins import load_plugin

SIDES = HOME, AWAY = (0, 1)


@dataclass(frozen=True)
class Viewer:
    """The files that define the element `<leitai-replay src home away swap autoplay>` for one game.

    `src` is the replay's address, or `#id` of a JSON script. `home` and `away` are names, which a blind
    review leaves out, and `swap` shows the sides the other way round. The element fires `ended`, and may say
    whether it is `paused`. It must work where inline scripts and styles are forbidden.
    """

    scripts: tuple[Path, ...]
    styles: tuple[Path, ...] = ()

    @property
    def script(self) -> str:
        """The scripts in order, in one scope of their own."""
        body = "\n".join(path.read_text(encoding="utf-8") for path in self.scripts)
        return f'(() => {{\n"use strict";\n{body}}})();\n'

    @property
    def stylesheet(self) -> str:
        return "\n".join(path.read_text(encoding="utf-8") for path in self.styles)


class Play(ABC):
    """One game in progress. The same seed, set-up and actions must always give the same game."""

    @property
    @abstractmethod
    def over(self) -> bool:
        """It must come true after a bounded number of steps, whatever the agents do."""

    @property
    @abstractmethod
    def score(self) -> tuple[float, float]:
        """Home first. The higher score wins."""

    @abstractmethod
    def view(self, side: int) -> object:
        """What one side may know now, in Python's built-in types, or None when it has nothing to decide."""

    @abstractmethod
    def read(self, side: int, reply: Any) -> Any:
        """Turn a reply, which may be any JSON value, into a small JSON value for `step`. Never raises."""

    @abstractmethod
    def step(self, actions: Sequence[Any]) -> None:
        """Advance by one step. A side that was late, or was not asked, has None: its last action repeats."""

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """All that the viewer needs, as JSON, so that a replay still plays after the rules have changed."""


# A built-in agent in the referee's own process: from the game in progress and its side, an action for `step`.
Resident = Callable[[Play, int], Any]


class Game(BaseModel, ABC):
    """The rules, the agents' interface and the viewer. Its fields are the options of the `game` table."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @property
    @abstractmethod
    def entry_file(self) -> str:
        """The file that every entry must have at its top."""

    @property
    @abstractmethod
    def adapter(self) -> tuple[Path, ...]:
        """The module that runs in each sandbox, followed by any that it imports. Leitai is not there.

        Its `load()` imports the entry, which is the working folder, and returns a function of the view.
        """

    @property
    @abstractmethod
    def viewer(self) -> Viewer: ...

    @property
    def setups(self) -> tuple[str, ...]:
        """The names of the line-ups or maps. A series of games takes them in turn."""
        return ("standard",)

    @property
    def zh(self) -> Mapping[str, str]:
        """The names of set-ups in Chinese, by their English ones."""
        return {"standard": "标准"}

    @property
    def built_in_agents(self) -> tuple[str, ...]:
        return ()

    def write_agent(self, name: str, folder: Path) -> None:
        """Write one of the built-in agents as an entry."""
        raise NotImplementedError(name)

    def resident(self, name: str, seed: int) -> Resident | None:
        """A built-in agent that needs no sandbox, and plays as its entry does after `random.seed(seed)`."""
        return None

    @abstractmethod
    def start(self, seed: int, setup: int) -> Play: ...


def game_class(name: str) -> type[Game]:
    game: type[Game] = load_plugin("leitai.games", name, kind="game")
    return game


def load_game(name: str, options: Mapping[str, Any] | None = None) -> Game:
    return game_class(name).model_validate(options or {})
