"""Tallies play from where it is found: recordings, a policy in this process, or an entry in a sandbox."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

import numpy as np
from rich.console import Console
from rich.progress import track as with_progress

from leitai.errors import LeitaiError
from leitai.hoops.agents import BUILT_IN, load_policy
from leitai.hoops.game import Basketball, keys_of
from leitai.hoops.kit.agent import Policy
from leitai.hoops.kit.roster import LINEUPS
from leitai.hoops.likeness.tally import Tally
from leitai.hoops.likeness.track import COLUMNS, from_observations, from_record
from leitai.hoops.recordings import find_recordings, read_recording
from leitai.hoops.series import Hall
from leitai.judge.game import SIDES

BASELINE = "scripted"
GAMES_PER_BATCH = 120  # a multiple of the line-ups, and about 50 MB of tracks

Thing = TypeVar("Thing")

_needed = itemgetter(*COLUMNS)


def is_agent(subject: str) -> bool:
    path = Path(subject)
    if subject in BUILT_IN or path.suffix.lower() == ".zip" or (path / Basketball().entry_file).exists():
        return True
    if not path.exists():
        raise LeitaiError(
            f"There is nothing at {subject}. Give recordings, an entry, or one of: {', '.join(BUILT_IN)}."
        )
    return False


def tally_recordings(folder: Path, *, everyone: bool = False) -> Tally:
    """One file at a time, so that any number of them fit in memory."""
    tally = Tally()
    files = find_recordings(folder)
    for file in _shown(files, len(files), "Reading"):
        moments = [(moment.action, _needed(moment.row)) for moment in read_recording(file)]
        if moments:
            actions, rows = map(np.array, zip(*moments, strict=True))
            tally.add(from_observations(rows, actions, everyone=everyone))
    return tally


def tally_agent(
    agent: str, games: int, seed: int, packages: Sequence[str] = (), *, unsandboxed: bool = False
) -> Tally:
    """Its games against the baseline, over all line-ups and from both sides."""
    if agent in BUILT_IN:
        return tally_policy(load_policy(agent, seed), games, seed)
    tally = Tally()
    with Hall([agent, BASELINE], packages, unsandboxed=unsandboxed) as hall:
        for meeting in _shown(hall.series(agent, BASELINE, games, seed, swap_sides=True), games, "Playing"):
            side = (meeting.home, meeting.away).index(agent)
            report = meeting.outcome.sides[side]
            if report.fault:
                raise LeitaiError(
                    f"{agent} forfeited a game. `leitai hoops match {agent} {BASELINE}` shows why."
                )
            tally.add(from_record(meeting.outcome.replay["record"], side))
    return tally


def tally_policy(policy: Policy, games: int, seed: int) -> Tally:
    """Trusted code needs no sandbox, and can play many games at once."""
    # Only here is Numba needed.
    from leitai.hoops.courts import Courts
    from leitai.hoops.scrimmage import play_out

    tally = Tally()
    baseline = load_policy(BASELINE, seed + 1)
    for side in SIDES:
        numbers = np.arange(side, games, len(SIDES))
        for first in range(0, len(numbers), GAMES_PER_BATCH):
            batch = numbers[first : first + GAMES_PER_BATCH]
            lineups = (batch // len(SIDES) % len(LINEUPS)).tolist()
            courts = Courts(len(batch), seed * games + int(batch[0]), lineup=lineups, restart=False)
            team = slice(keys_of(side).start, keys_of(side).stop)
            rows, actions = [], []
            for observations, held in play_out(courts, *((baseline, policy) if side else (policy, baseline))):
                rows.append(observations[:, team][..., COLUMNS])
                actions.append(held[:, team].astype(np.int64))
            players = np.stack(rows, axis=2).reshape(-1, len(rows), len(COLUMNS))
            for seen, done in zip(players, np.stack(actions, axis=2).reshape(-1, len(rows)), strict=True):
                tally.add(from_observations(seen, done))
    return tally


def _shown(things: Iterable[Thing], total: int, activity: str) -> Iterable[Thing]:
    console = Console(stderr=True)
    return with_progress(
        things, activity, total, console=console, transient=True, disable=not console.is_terminal
    )
