"""What the two real sandboxes share: a command held at a gate, in namespaces that the host can look into."""

import os
import select
import shutil
import signal
import subprocess
import time
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from leitai.sandbox.box import Box
from leitai.sandbox.cgroups import Cgroup
from leitai.sandbox.memory import CgroupGuard, MemoryGuard, PollingGuard
from leitai.sandbox.terms import MB, NOBODY, SandboxError

FULL_BYTES = MB  # a failed run that left less room than this is taken to have run out of it


class Isolated(Box):
    _cgroup: Cgroup | None

    @property
    def _gate(self) -> str:
        """Shell commands that report that the sandbox is up, wait for the judge's word, and run "$@"."""
        streams = "" if self.job.dialogue else "</dev/null >&2"
        return f'ulimit -c 0 && umask 022 && echo && read -r _ && exec "$@" {streams}'

    def _run_to_gate(self, command: Sequence[str], passed: Sequence[int] = ()) -> None:
        os.fchmod(self._log_pipe.fileno(), 0o666)  # or another user could not write to /dev/stderr
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log_pipe,
            pass_fds=passed,
            bufsize=0,
            start_new_session=True,
        )
        self._cleanup.enter_context(self._process)
        self._log_pipe.close()
        if not self.stdout.read(1):
            raise self._refusal(self._log_source.read())

    def _refusal(self, output: bytes) -> SandboxError:
        complaint = output.decode(errors="replace").strip()
        return SandboxError(
            f"Code cannot be isolated, so none was run ({complaint}). {self._cure(complaint)}"
        )

    @abstractmethod
    def _cure(self, complaint: str) -> str: ...

    def _look_into(self, init: int, work: str) -> None:
        """Take hold of the sandbox by the host's id for its first process."""
        self._init = self._owned(os.pidfd_open(init))
        self._cleanup.callback(self._end_processes)
        # These descriptors keep the sandbox's file systems readable after its last process has gone.
        self.work = self._opened(f"/proc/{init}/root{work}")
        self.proc: Path = self._opened(f"/proc/{init}/root/proc")

    def _release(self) -> float:
        if os.geteuid() == 0:
            _hand_over(self.work, self.work.stat().st_dev)
        self._guard: MemoryGuard = (
            CgroupGuard(self._cgroup, self.job.caps, self.work)
            if self._cgroup
            else PollingGuard(self.proc, self.job.caps)
        )
        started = time.monotonic()
        self.stdin.write(b"\n")
        return started

    def _kill(self) -> None:
        self._guard.exceeded()  # a last reading, since a container's cgroup goes with its processes
        self._end_processes()

    def _end_processes(self) -> None:
        with suppress(ProcessLookupError):
            signal.pidfd_send_signal(self._init, signal.SIGKILL)
        # The kernel lets a namespace's first process go only after all the others.
        gone = select.poll()
        gone.register(self._init)
        gone.poll()

    def _out_of_memory(self) -> bool:
        return self._guard.exceeded()

    def _peak_bytes(self) -> int:
        return self._guard.peak_bytes

    def _disk_full(self) -> bool:
        return shutil.disk_usage(self.work).free < FULL_BYTES

    def _opened(self, folder: str) -> Path:
        return Path(f"/proc/self/fd/{self._owned(os.open(folder, os.O_DIRECTORY))}")

    def _owned(self, descriptor: int) -> int:
        self._cleanup.callback(os.close, descriptor)
        return descriptor


def _hand_over(folder: Path, device: int) -> None:
    """Give the sandbox's user what the judge has put in the working folder, leaving the mounts alone."""
    os.chown(folder, NOBODY, NOBODY)
    for path in folder.iterdir():
        if path.lstat().st_dev == device:
            os.lchown(path, NOBODY, NOBODY)
            if not path.is_symlink() and path.is_dir():
                _hand_over(path, device)
