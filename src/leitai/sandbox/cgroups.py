"""Has the kernel cap a run's memory and processes, in a cgroup made beneath the judge's own."""

import errno
import os
import secrets
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CONTROLLERS = ("memory", "pids")
RUN_PREFIX = "leitai-run-"
JUDGE_LEAF = "leitai-judge"
REMOVAL_SECONDS = 2


class Cgroup(ABC):
    """One run's cgroup: a folder for each controller in version 1, and a single folder in version 2."""

    version: int
    join_file: str

    def __init__(self, memory: Path, pids: Path) -> None:
        self.memory, self.pids = memory, pids
        self.folders = {memory, pids}

    @property
    def adjustable(self) -> bool:
        """False for a cgroup that Docker made for an ordinary user."""
        return os.access(self.memory, os.W_OK)

    def processes(self) -> list[int]:
        return [int(word) for word in (self.memory / "cgroup.procs").read_text().split()]

    def limit_processes(self, count: int) -> None:
        (self.pids / "pids.max").write_text(str(count))

    def remove(self) -> None:
        # The kernel can take a moment to let go of the last process.
        deadline = time.monotonic() + REMOVAL_SECONDS
        for folder in self.folders:
            while folder.exists() and time.monotonic() < deadline:
                try:
                    folder.rmdir()
                except OSError:
                    time.sleep(0.001)

    def _counter(self, file: str, key: str) -> int:
        words = (self.memory / file).read_text().split()
        return int(words[words.index(key) + 1])

    @abstractmethod
    def forbid_swap(self) -> None: ...

    @abstractmethod
    def limit_memory(self, limit_bytes: int) -> None: ...

    @abstractmethod
    def out_of_memory(self) -> bool: ...

    @abstractmethod
    def peak_bytes(self) -> int: ...


class CgroupV1(Cgroup):
    version = 1
    join_file = "tasks"  # moving one thread skips the global lock that makes cgroup.procs take 15 ms

    def forbid_swap(self) -> None:
        (self.memory / "memory.swappiness").write_text("0")

    def limit_memory(self, limit_bytes: int) -> None:
        try:
            (self.memory / "memory.limit_in_bytes").write_text(str(limit_bytes))
        except OSError as error:
            if error.errno != errno.EBUSY:  # the run holds more than that just now; the caller asks again
                raise

    def out_of_memory(self) -> bool:
        return self._counter("memory.oom_control", "oom_kill") > 0

    def peak_bytes(self) -> int:
        return int((self.memory / "memory.max_usage_in_bytes").read_text())


class CgroupV2(Cgroup):
    version = 2
    join_file = "cgroup.procs"

    def forbid_swap(self) -> None:
        if (self.memory / "memory.swap.max").exists():
            (self.memory / "memory.swap.max").write_text("0")

    def limit_memory(self, limit_bytes: int) -> None:
        (self.memory / "memory.max").write_text(str(limit_bytes))

    def out_of_memory(self) -> bool:
        return self._counter("memory.events", "oom_kill") > 0

    def peak_bytes(self) -> int:
        peak = self.memory / "memory.peak"  # since Linux 5.19
        return int((peak if peak.exists() else self.memory / "memory.current").read_text())


@dataclass(frozen=True)
class CgroupMaker:
    kind: type[Cgroup]
    homes: dict[str, Path]

    @property
    def version(self) -> int:
        return self.kind.version

    def __call__(self) -> Cgroup:
        name = f"{RUN_PREFIX}{os.getpid()}-{secrets.token_hex(4)}"
        cgroup = self.kind(*(self.homes[controller] / name for controller in CONTROLLERS))
        for folder in cgroup.folders:
            folder.mkdir()
        return cgroup


@cache
def cgroup_maker() -> CgroupMaker | None:
    """The way to make a run's cgroup, or None when this process has not been given one to divide."""
    own = _cgroup_folders()
    kind: type[Cgroup]
    if all(controller in own for controller in CONTROLLERS):
        kind, homes = CgroupV1, {controller: own[controller] for controller in CONTROLLERS}
    elif "" in own and (home := _delegated(own[""])):
        kind, homes = CgroupV2, dict.fromkeys(CONTROLLERS, home)
    else:
        return None
    if not all(os.access(folder, os.W_OK) for folder in homes.values()):
        return None
    for folder in homes.values():
        _remove_abandoned(folder)
    return CgroupMaker(kind, homes)


def cgroup_of(process: int) -> Cgroup | None:
    folders = _cgroup_folders(process)
    if all(controller in folders for controller in CONTROLLERS):
        return CgroupV1(folders["memory"], folders["pids"])
    return (
        CgroupV2(folders[""], folders[""])
        if "" in folders and (folders[""] / "memory.max").exists()
        else None
    )


def cgroup_paths(process: int | str = "self") -> dict[str, Path]:
    """A process's place in each controller's hierarchy. Version 2 has the empty name."""
    paths = {}
    for line in Path(f"/proc/{process}/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        paths.update(dict.fromkeys(controllers.split(","), Path(path)))
    return paths


def _cgroup_folders(process: int | str = "self") -> dict[str, Path]:
    paths = cgroup_paths(process)
    folders = {}
    for line in Path("/proc/self/mountinfo").read_text().splitlines():
        *_, kind, _, options = fields = line.split(" ")
        root, mount_point = fields[3:5]
        for controller in {"cgroup": options.split(","), "cgroup2": [""]}.get(kind, []):
            if controller in paths and paths[controller].is_relative_to(root):
                folders[controller] = mount_point / paths[controller].relative_to(root)
    return folders


def _delegated(own: Path) -> Path | None:
    """The version 2 cgroup in which runs can get controllers of their own.

    Such a cgroup may hold no process itself, so its processes move to a leaf beneath it. That is only
    done to one that exists for Leitai: a systemd unit named after it, or one that holds no other process.
    """
    if own.name == JUDGE_LEAF:
        own = own.parent
    with suppress(OSError):
        if set(CONTROLLERS) <= set((own / "cgroup.subtree_control").read_text().split()):
            return own
        members = (own / "cgroup.procs").read_text().split()
        offered = set(CONTROLLERS) <= set((own / "cgroup.controllers").read_text().split())
        if offered and (own.name.startswith("leitai") or members == [str(os.getpid())]):
            (own / JUDGE_LEAF).mkdir(exist_ok=True)
            while members := (own / "cgroup.procs").read_text().split():
                with suppress(ProcessLookupError):
                    (own / JUDGE_LEAF / "cgroup.procs").write_text(members[0])
            (own / "cgroup.subtree_control").write_text(" ".join(f"+{name}" for name in CONTROLLERS))
            return own
    return None


def _remove_abandoned(home: Path) -> None:
    """A judge that was killed leaves its run's cgroup behind, empty."""
    for folder in home.glob(f"{RUN_PREFIX}*"):
        owner = folder.name.removeprefix(RUN_PREFIX).partition("-")[0]
        if not Path("/proc", owner).exists():
            with suppress(OSError):
                folder.rmdir()
