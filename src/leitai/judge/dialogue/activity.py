"""Whether a sandbox is computing, and for how long it has, read from its own /proc."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from leitai.sandbox import Box

# Counted from the end of the program's name in /proc/PID/stat: see proc_pid_stat(5).
STATE = 0
OWN_AND_CHILDREN_TICKS = slice(11, 15)
WANTS_THE_MACHINE = (b"R", b"D")  # running or queued for a core; waiting for a disk


@dataclass(frozen=True, slots=True)
class Activity:
    cpu_seconds: float = 0.0
    busy: bool = False


def activity_of(box: Box) -> Activity:
    """Without a /proc, as in an unsandboxed run, nothing seems busy, so that limits are plain wall time."""
    processes = [entry for entry in box.proc.iterdir() if entry.name.isdigit()] if box.proc else []
    readings = [_of_process(process) for process in processes]
    return Activity(sum(each.cpu_seconds for each in readings), any(each.busy for each in readings))


def _of_process(process: Path) -> Activity:
    coarse = fine = 0.0
    busy = False
    with suppress(OSError, IndexError):  # it may end at any moment
        # This total is in hundredths of a second, but includes threads and children that have ended.
        coarse = sum(map(int, _status(process)[OWN_AND_CHILDREN_TICKS])) / os.sysconf("SC_CLK_TCK")
        for thread in (process / "task").iterdir():
            busy |= _status(thread)[STATE] in WANTS_THE_MACHINE
            fine += int((thread / "schedstat").read_bytes().split()[0]) / 1e9
    return Activity(max(coarse, fine), busy)


def _status(task: Path) -> list[bytes]:
    return (task / "stat").read_bytes().rpartition(b")")[2].split()
