"""Refereed games on this machine: a series between two agents, or a ladder of many."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from leitai.errors import LeitaiError
from leitai.hoops.kit.court import GAME_SECONDS
from leitai.judge.dialogue import derived_seed
from leitai.judge.problem import Isolation, Problem
from leitai.judge.referee import Outcome, Referee
from leitai.judge.scorers.win_rate import WinRate
from leitai.judge.settings import RuntimeSettings, Settings
from leitai.judge.submission import Submission
from leitai.judge.verdict import JudgementError
from leitai.ranking.elo import Played
from leitai.ranking.ladder import Entry, Fixture, next_games
from leitai.sandbox.cores import usable_cores
from leitai.sandbox.scratch import scratch_folder

MEMORY_MB = 2048  # room for PyTorch
# A ladder is paired in rounds, so that a seed fixes its games however many cores play them.
SMALLEST_ROUND = 4


@dataclass(frozen=True)
class Meeting:
    home: str
    away: str
    outcome: Outcome

    @property
    def played(self) -> Played:
        home, away = self.outcome.sides
        gap = 0 if home.fault or away.fault else abs(home.points - away.points)
        return Played(self.home, self.away, self.outcome.home_score, gap)


class Hall(ExitStack):
    """Holds the agents, each named as the user gave it, and plays a game on every core."""

    def __init__(
        self,
        agents: Iterable[str],
        packages: Sequence[str] = (),
        *,
        seconds: float = GAME_SECONDS,
        unsandboxed: bool = False,
    ) -> None:
        super().__init__()
        self._names = list(dict.fromkeys(agents))
        table = {
            "title": "Basketball",
            "protocol": "match",
            "metric": "win-rate",
            "match": {"game": {"name": "basketball", "seconds": seconds}},
            "limits": {"memory_mb": MEMORY_MB},
        }
        self._settings = Settings.model_validate({**table, "runtime": _runtime(packages)})
        self._isolation = Isolation(unsandboxed)
        self._tables = len(usable_cores())

    def __enter__(self) -> Self:
        with ExitStack() as opening:
            folder = opening.enter_context(scratch_folder())
            self._referee = Referee(Problem(folder, self._settings, WinRate(), self._isolation))
            self._entries = {name: self._open(name, opening) for name in self._names}
            self.push(opening.pop_all())
        # Threads suffice, since most of a game's time is spent in the agents' own processes.
        self._pool = ThreadPoolExecutor(self._tables)
        self.callback(self._pool.shutdown, cancel_futures=True)
        return self

    def series(
        self, home: str, away: str, games: int, seed: int, *, swap_sides: bool = False
    ) -> Iterator[Meeting]:
        """The games in order. They take the line-ups in turn, each from both sides with `swap_sides`."""
        first_lineup = derived_seed(seed, "line-up")

        def start(number: int) -> Future[Meeting]:
            turn, swapped = divmod(number, 2 if swap_sides else 1)
            sides = (away, home) if swapped else (home, away)
            return self._start(Fixture(*sides, derived_seed(seed, "game", number)), first_lineup + turn)

        # Only a few games are started ahead, so that memory stays flat.
        waiting = map(start, range(games))
        running = list(islice(waiting, self._tables))
        while running:
            meeting = running.pop(0).result()
            running += islice(waiting, 1)
            yield meeting

    def ladder(self, games: int, seed: int) -> Iterator[Meeting]:
        """Up to `games` games, chosen by the site's scheduler. It stops sooner if the ratings settle."""
        entries = [Entry(name) for name in self._names]
        played: list[Played] = []
        while len(played) < games:
            count = min(max(SMALLEST_ROUND, len(entries)), games - len(played))
            round_seed = derived_seed(seed, "round", len(played))
            fixtures = next_games(entries, played, count=count, seed=round_seed)
            if not fixtures:
                return
            for game in [self._start(fixture) for fixture in fixtures]:
                meeting = game.result()
                played.append(meeting.played)
                yield meeting

    def _start(self, fixture: Fixture, lineup: int | None = None) -> Future[Meeting]:
        def play() -> Meeting:
            home, away = self._entries[fixture.home], self._entries[fixture.away]
            return Meeting(fixture.home, fixture.away, self._referee.play(home, away, fixture.seed, lineup))

        return self._pool.submit(play)

    def _open(self, name: str, stack: ExitStack) -> Submission:
        built_in = self._referee.game.built_in_agents
        if name in built_in:
            return stack.enter_context(self._referee.built_in(name))
        if not Path(name).exists():
            raise LeitaiError(
                f"There is no agent at {name}. Give a ZIP, a folder, or one of: {', '.join(built_in)}."
            )
        try:
            return stack.enter_context(self._referee.entry(Path(name)))
        except JudgementError as refusal:
            raise LeitaiError(f"{name}: {refusal}") from None


def _runtime(packages: Sequence[str]) -> RuntimeSettings:
    try:
        return RuntimeSettings(packages=tuple(packages))
    except ValidationError as error:
        wrong = error.errors()[0]["input"]
        raise LeitaiError(
            f"{wrong!r} is not a package. Write a name, such as torch or torch==2.13.0."
        ) from None
