"""Referees one game between two agents, each in a sandbox of its own."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from leitai.judge.archive import open_submission
from leitai.judge.dialogue import (
    REPEATABLE,
    Breakdown,
    Partner,
    agent_seed,
    derived_seed,
    install,
    partner_command,
)
from leitai.judge.game import AWAY, HOME, SIDES, Play
from leitai.judge.problem import Problem, validated
from leitai.judge.protocols import protocol_of
from leitai.judge.protocols.match_rules import MatchRules
from leitai.judge.protocols.match_seat import ResidentSeat, Seat
from leitai.judge.replay import FORMAT, Replay, home_score_of
from leitai.judge.requirements import check_requirements
from leitai.judge.submission import Submission
from leitai.judge.verdict import Reason
from leitai.sandbox import MB, Caps, Job, Usage, reserve_cores
from leitai.sandbox.scratch import scratch_folder

SCRATCH_MB = 64


@dataclass(frozen=True)
class SideReport:
    points: float
    fault: Reason | None  # why the side forfeited, in words that its entrant may read
    timeouts: int
    usage: Usage  # its log is the agent's own text


@dataclass(frozen=True)
class Outcome:
    home: SideReport
    away: SideReport
    replay: Replay

    @property
    def sides(self) -> tuple[SideReport, SideReport]:
        return self.home, self.away

    @property
    def home_score(self) -> float:
        """1 for a home win, 0.5 for a draw and 0 for an away win."""
        return home_score_of(self.replay)


def referee_game(
    problem: Problem,
    home: Path,
    away: Path,
    seed: int,
    *,
    setup: int | None = None,
    hidden: Sequence[Path] = (),
) -> Outcome:
    """Play one game of a `match` problem between two ZIPs or folders, on a core that it waits for.

    Whatever an agent does, there is an outcome. An upload that `judge` would refuse raises JudgementError,
    and a host that cannot isolate code raises SandboxError.
    """
    isolation = replace(problem.isolation, hidden=(*problem.isolation.hidden, *hidden))
    referee = Referee(replace(problem, isolation=isolation))
    with referee.entry(home) as home_entry, referee.entry(away) as away_entry:
        return referee.play(home_entry, away_entry, seed, setup)


class Referee:
    def __init__(self, problem: Problem) -> None:
        self.rules = validated(MatchRules, problem.settings.match, "match")
        self.game = self.rules.load_game()
        self.runtime = problem.runtime  # built now, so that no core waits for it
        self._problem, self._settings = problem, problem.settings

    @contextmanager
    def entry(self, path: Path) -> Iterator[Submission]:
        """A ZIP or a folder, checked as an upload is."""
        with open_submission(path, protocol_of(self._settings).upload_limits) as submission:
            self.rules.check_entry(submission)
            check_requirements(submission, self.runtime)
            yield submission

    @contextmanager
    def built_in(self, name: str) -> Iterator[Submission]:
        with scratch_folder() as folder:
            self.game.write_agent(name, folder)
            with open_submission(folder, protocol_of(self._settings).default_limits) as submission:
                yield submission

    def play(
        self, home: Submission | str, away: Submission | str, seed: int, setup: int | None = None
    ) -> Outcome:
        """`setup` is an index into the game's set-ups. By default the seed draws one.

        A side that is given as a built-in agent's name plays in this process, where the game can do that.
        """
        setup = (derived_seed(seed, "setup") if setup is None else setup) % len(self.game.setups)
        with ExitStack() as cleanup:
            cores = cleanup.enter_context(reserve_cores(self._settings.limits.cores))
            seats = [
                self._seat(entry, agent_seed(seed, side), cores, cleanup)
                for side, entry in enumerate((home, away))
            ]
            play = self.game.start(seed, setup)
            actions: list[list[Any]] = []
            faults = _start(seats)
            if not any(faults):
                faults = _play_out(play, seats, actions)
            usages = [seat.leave() for seat in seats]
        replay = Replay(
            format=FORMAT,
            game=self.rules.game.name,
            options=self.game.model_dump(mode="json"),
            seed=seed,
            setup=setup,
            score=list(play.score),
            forfeits=[fault is not None for fault in faults],
            timeouts=[seat.timeouts for seat in seats],
            actions=actions,
            record=play.record(),
        )
        reports = [
            SideReport(play.score[side], faults[side], len(seats[side].timeouts), usages[side])
            for side in SIDES
        ]
        return Outcome(reports[HOME], reports[AWAY], replay)

    def _seat(
        self, entry: Submission | str, seed: int, cores: Sequence[int], cleanup: ExitStack
    ) -> Seat | ResidentSeat:
        if isinstance(entry, str):
            if resident := self.game.resident(entry, seed):
                return ResidentSeat(resident)
            entry = cleanup.enter_context(self.built_in(entry))
        limits = self._settings.limits
        own_mb = math.ceil(sum(file.size + 4096 for file in entry.files.values()) / MB)
        # The seat holds the agent to its time, turn by turn.
        caps = Caps(
            math.inf,
            limits.memory_mb,
            limits.processes,
            own_mb + (limits.disk_mb or SCRATCH_MB),
            limits.log_kb,
        )
        job = Job(
            partner_command(self.game.adapter, seed), cores, caps, environment=REPEATABLE, dialogue=True
        )
        box = cleanup.enter_context(self._problem.box(job))
        entry.extract(install(box, self.game.adapter))
        return Seat(Partner(box, cleanup), self.rules)


def _start(seats: Sequence[Seat | ResidentSeat]) -> list[Reason | None]:
    faults: list[Reason | None] = [None, None]
    for side, seat in enumerate(seats):
        try:
            seat.wait_until_ready()
        except Breakdown as breakdown:
            faults[side] = breakdown.reason
    return faults


def _play_out(
    play: Play, seats: Sequence[Seat | ResidentSeat], history: list[list[Any]]
) -> list[Reason | None]:
    """The sides are asked in turn, so that each has the core to itself."""
    faults: list[Reason | None] = [None, None]
    while not play.over:
        actions: list[Any] = [None, None]
        for side, seat in enumerate(seats):
            try:
                actions[side] = seat.action(play, side, len(history))
            except Breakdown as breakdown:
                faults[side] = breakdown.reason
        if any(faults):
            break
        play.step(actions)
        history.append(actions)
    return faults
