"""What the command line says of games as they end, and of a ladder's standings."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from leitai.hoops.game import Basketball
from leitai.hoops.series import Meeting
from leitai.judge.replay import replay_page
from leitai.ranking.bradley_terry import Standing

LOG_LINES = 12


def commented(meetings: Iterable[Meeting], replays: Path | None = None) -> Iterator[Meeting]:
    """Pass the games through, with a line on each to standard error, and save their replays."""
    if replays:
        replays.mkdir(parents=True, exist_ok=True)
    explained: set[str] = set()
    for number, meeting in enumerate(meetings, start=1):
        outcome = meeting.outcome
        lineup = Basketball().setups[outcome.replay["setup"]]
        score = f"{meeting.home} {outcome.home.points:g}–{outcome.away.points:g} {meeting.away}"
        saved = f"  {_save(meeting, replays)}" if replays else ""
        _say(f"Game {number}: {score} ({lineup}){saved}")
        for name, side in zip((meeting.home, meeting.away), outcome.sides, strict=True):
            if side.timeouts:
                _say(f"  {name} was late at {side.timeouts:,} steps.")
            if side.fault:
                _say(f"  {name} forfeits ({side.fault.verdict}): {side.fault.en}")
                if name not in explained:
                    explained.add(name)
                    for line in side.usage.log.splitlines()[-LOG_LINES:]:
                        _say(f"    {line}")
        yield meeting


def show_standings(standings: Sequence[Standing]) -> None:
    width = max(len("Agent"), *(len(row.entry) for row in standings))
    print(f"Rank  {'Agent':{width}}  Rating  95% interval  Games")
    for rank, row in enumerate(standings, start=1):
        interval = "{:.0f} to {:.0f}".format(*row.interval)
        print(f"{rank:4}  {row.entry:{width}}  {row.rating:6.0f}  {interval:>12}  {row.games:5}")


def _save(meeting: Meeting, folder: Path) -> Path:
    """Under the first free number, so that no earlier replay is lost."""
    file = next(file for number in count(1) if not (file := folder / f"game-{number:03}.html").exists())
    names = (Path(name).name or name for name in (meeting.home, meeting.away))
    file.write_text(replay_page(meeting.outcome.replay, *names), encoding="utf-8")
    return file


def _say(line: str) -> None:
    # An agent's log is its own text, and must not drive the terminal.
    print("".join(letter if letter.isprintable() else " " for letter in line), file=sys.stderr)
