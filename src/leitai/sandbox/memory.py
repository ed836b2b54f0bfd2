"""The two ways of holding a run to its memory limit: a cgroup, or else watching its processes."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from leitai.sandbox.cgroups import Cgroup
from leitai.sandbox.terms import MB, Caps

# While files grow, the limit stays this many polls ahead of them, in case the next poll comes late.
LOOKAHEAD_POLLS = 16


class MemoryGuard(Protocol):
    peak_bytes: int

    def exceeded(self) -> bool:
        """Take a reading, and say whether the run has ever been past its limit."""


def used_bytes(folder: Path) -> int:
    status = os.statvfs(folder)
    return (status.f_blocks - status.f_bfree) * status.f_frsize


class CgroupGuard:
    """The kernel enforces the limit.

    The working folder lives in memory, and the kernel charges its files to whoever wrote them. They have a
    cap of their own, so the limit follows them upward: writing results must not count as using memory.
    """

    def __init__(self, cgroup: Cgroup, caps: Caps, work: Path) -> None:
        self._cgroup, self._work = cgroup, work
        self._limit_bytes, self._disk_bytes = caps.memory_mb * MB, caps.disk_mb * MB
        self._given = used_bytes(work)
        self._written = self._most_written = self._allowance = self.peak_bytes = 0
        self._exceeded = False
        if cgroup.adjustable:
            cgroup.forbid_swap()
            cgroup.limit_memory(self._limit_bytes)

    def exceeded(self) -> bool:
        with suppress(OSError):  # an engine removes its container's cgroup, and the last reading stands
            self._exceeded |= self._cgroup.out_of_memory()
            self._follow_files()
            peak = self._cgroup.peak_bytes() - self._most_written
            self.peak_bytes = min(self._limit_bytes, max(self.peak_bytes, peak))
        return self._exceeded

    def _follow_files(self) -> None:
        written = max(0, used_bytes(self._work) - self._given)
        allowance = min(self._disk_bytes, written + LOOKAHEAD_POLLS * max(0, written - self._written))
        if (allowance or self._allowance) and self._cgroup.adjustable:
            self._cgroup.limit_memory(self._limit_bytes + allowance)
        self._written, self._allowance = written, allowance
        self._most_written = max(self._most_written, written)


class PollingGuard:
    """Adds up the memory of the processes in the sandbox's own /proc. It can miss a brief peak."""

    def __init__(self, proc: Path, caps: Caps) -> None:
        self._proc, self._limit_bytes = proc, caps.memory_mb * MB
        self.peak_bytes = 0

    def exceeded(self) -> bool:
        processes = [entry for entry in self._proc.iterdir() if entry.name.isdigit()]
        self.peak_bytes = max(self.peak_bytes, sum(map(_private_bytes, processes)))
        return self.peak_bytes > self._limit_bytes


def _private_bytes(process: Path) -> int:
    # Threads share their memory, but one that has ended reports none, and that may be the first.
    with suppress(OSError):
        for thread in (process / "task").iterdir():
            if reading := (thread / "status").read_bytes().partition(b"\nRssAnon:")[2].split():
                return 1024 * int(reading[0])
    return 0
