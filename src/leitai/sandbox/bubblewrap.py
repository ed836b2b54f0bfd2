"""The real sandbox: bubblewrap's namespaces, a seccomp filter, a cgroup and an unprivileged user."""

import json
import os
import select
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from leitai.sandbox.box import Box
from leitai.sandbox.cgroups import cgroup_maker
from leitai.sandbox.cures import INSTALL_BUBBLEWRAP, cure_for
from leitai.sandbox.memory import CgroupGuard, MemoryGuard, PollingGuard
from leitai.sandbox.seccomp import seccomp_program
from leitai.sandbox.terms import MB, SandboxError
from leitai.sandbox.view import DISK, ETC_FILES, NOBODY, search_path, view_arguments

OWN_PROCESSES = 2  # bubblewrap's monitor, and the sandbox's init
FULL_BYTES = MB  # a failed run that left less room than this is taken to have run out of it

NAMESPACES = "--unshare-pid --unshare-net --unshare-ipc --unshare-uts --unshare-cgroup-try"
# Root's bubblewrap could only pretend to be another user, so the command really becomes one.
AS_ROOT = "--cap-add CAP_SETUID --cap-add CAP_SETGID --cap-add CAP_SETPCAP"
DROP_ROOT = f"setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups --inh-caps -all --bounding-set -all"
AS_USER = f"--unshare-user --uid {NOBODY} --gid {NOBODY}"

# Outside: join each cgroup that is listed before "--", then become bubblewrap.
JOIN = 'while [ "$1" != -- ]; do echo 0 > "$1" || exit; shift; done; shift; exec "$@"'
# Inside: set the limits, report that the sandbox is up, and wait for the judge's word.
GATE = 'ulimit -c 0 -f {disk_kb} {processes} && umask 022 && echo && read -r && exec "$@" {streams}'


class Bubblewrap(Box):
    def _prepare(self) -> None:
        make_cgroup = cgroup_maker()
        self._cgroup = make_cgroup() if make_cgroup else None
        if self._cgroup:
            self._cleanup.callback(self._cgroup.remove)
            self._cgroup.limit_processes(self.job.caps.processes + OWN_PROCESSES)
        init = self._launch()
        self._init = self._owned(os.pidfd_open(init))
        self._cleanup.callback(self._kill)
        # These descriptors keep the sandbox's file systems readable after its last process has gone.
        self.work = self._opened(f"/proc/{init}/root{DISK}/work")
        self._proc = self._opened(f"/proc/{init}/root/proc")

    def _launch(self) -> int:
        """Start the sandbox, as far as its gate, and return the host's id for its first process."""
        program = shutil.which("bwrap")
        if program is None:
            raise SandboxError(f"Code cannot be isolated, so none was run. {INSTALL_BUBBLEWRAP}")
        self._passed: list[int] = []
        report = self._memory_file(b"")
        # In a file, the arguments do not show the host's paths in the sandbox's process list.
        arguments = b"".join(os.fsencode(word) + b"\0" for word in self._arguments(report))
        command = [program, "--args", str(self._memory_file(arguments)), "--", *self._gated_command()]
        if self._cgroup:
            doors = [str(folder / self._cgroup.join_file) for folder in self._cgroup.folders]
            command = ["/bin/sh", "-c", JOIN, "sh", *doors, "--", *command]
        os.fchmod(self._log_pipe.fileno(), 0o666)  # or another user could not write to /dev/stderr
        with _pinned(self.job.cores):
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log_pipe,
                pass_fds=self._passed,
                env={},
                bufsize=0,
                start_new_session=True,
            )
        self._cleanup.enter_context(self._process)
        self._log_pipe.close()
        if not self.stdout.read(1):
            complaint = self._log_source.read().decode(errors="replace").strip()
            raise SandboxError(
                f"Code cannot be isolated, so none was run ({complaint}). {cure_for(complaint)}"
            )
        return int(json.loads(os.pread(report, 4096, 0))["child-pid"])

    def _arguments(self, report: int) -> Iterator[str]:
        yield from ("--die-with-parent", "--new-session", "--cap-drop", "ALL", "--hostname", "sandbox")
        yield from f"{NAMESPACES} {AS_USER if os.geteuid() else AS_ROOT}".split()
        yield from ("--info-fd", str(report))
        yield from ("--seccomp", str(self._memory_file(seccomp_program(cgroup=bool(self._cgroup)))))
        home = {"PATH": search_path(self.job), "HOME": "/tmp", "USER": "nobody", "LANG": "C.UTF-8"}
        for name, value in {**home, **self.job.variables}.items():
            yield from ("--setenv", name, value)
        yield from ("--dir", "/etc")
        for path, text in ETC_FILES.items():
            yield from ("--perms", "0644", "--file", str(self._memory_file(text.encode())), path)
        yield from view_arguments(self.job, self._cleanup)

    def _gated_command(self) -> list[str]:
        gate = GATE.format(
            # Twice the disk, so that a file which fills it gets an error to report and not a fatal signal.
            disk_kb=2 * self.job.caps.disk_mb * 1024,
            processes="" if self._cgroup else f"-u {self.job.caps.processes}",
            streams="" if self.job.dialogue else "</dev/null >&2",
        )
        return [*([] if os.geteuid() else DROP_ROOT.split()), "bash", "-c", gate, "bash", *self.job.command]

    def _release(self) -> float:
        if os.geteuid() == 0:
            _hand_over(self.work, self.work.stat().st_dev)
        limit = self.job.caps.memory_mb * MB
        self._guard: MemoryGuard = (
            CgroupGuard(self._cgroup, limit, self.work) if self._cgroup else PollingGuard(self._proc, limit)
        )
        started = time.monotonic()
        self.stdin.write(b"\n")
        return started

    def _kill(self) -> None:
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

    def _memory_file(self, content: bytes) -> int:
        descriptor = self._owned(os.memfd_create("bubblewrap"))
        os.pwrite(descriptor, content, 0)
        self._passed.append(descriptor)
        return descriptor

    def _opened(self, folder: str) -> Path:
        return Path(f"/proc/self/fd/{self._owned(os.open(folder, os.O_DIRECTORY))}")

    def _owned(self, descriptor: int) -> int:
        self._cleanup.callback(os.close, descriptor)
        return descriptor


@contextmanager
def _pinned(cores: Sequence[int]) -> Iterator[None]:
    """Keep this thread to `cores` for a moment, so that the process which it starts inherits them."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def _hand_over(folder: Path, device: int) -> None:
    """Give the sandbox's user what the judge has put in the working folder, leaving the mounts alone."""
    os.chown(folder, NOBODY, NOBODY)
    for path in folder.iterdir():
        if path.lstat().st_dev == device:
            os.lchown(path, NOBODY, NOBODY)
            if path.is_dir() and not path.is_symlink():
                _hand_over(path, device)
