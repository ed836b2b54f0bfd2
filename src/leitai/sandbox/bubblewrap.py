"""The default sandbox: bubblewrap's namespaces, a seccomp filter, a cgroup and an unprivileged user."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from leitai.sandbox.cgroups import cgroup_maker
from leitai.sandbox.cures import INSTALL_BUBBLEWRAP, cure_for
from leitai.sandbox.isolated import Isolated
from leitai.sandbox.seccomp import seccomp_program
from leitai.sandbox.terms import NOBODY, SandboxError
from leitai.sandbox.view import ETC_FILES, WORK, search_path, view_arguments

OWN_PROCESSES = 2  # bubblewrap's monitor, and the sandbox's init

NAMESPACES = "--unshare-pid --unshare-net --unshare-ipc --unshare-uts --unshare-cgroup-try"
# Root's bubblewrap could only pretend to be another user, so the command really becomes one.
AS_ROOT = "--cap-add CAP_SETUID --cap-add CAP_SETGID --cap-add CAP_SETPCAP"
DROP_ROOT = f"setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups --inh-caps -all --bounding-set -all"
AS_USER = f"--unshare-user --uid {NOBODY} --gid {NOBODY}"

# Joins each cgroup that is listed before "--", then becomes bubblewrap. The environment is emptied first,
# because the sandbox's init is a copy of bubblewrap, and the run can read its environment.
JOIN = 'while [ "$1" != -- ]; do echo 0 > "$1" || exit; shift; done; shift; exec /usr/bin/env -i "$@"'


class Bubblewrap(Isolated):
    def _prepare(self) -> None:
        program = shutil.which("bwrap")
        if program is None:
            raise SandboxError(f"Code cannot be isolated, so none was run. {INSTALL_BUBBLEWRAP}")
        make_cgroup = cgroup_maker()
        self._cgroup = make_cgroup() if make_cgroup else None
        doors = []
        if self._cgroup:
            self._cleanup.callback(self._cgroup.remove)
            self._cgroup.limit_processes(self.job.caps.processes + OWN_PROCESSES)
            doors = [str(folder / self._cgroup.join_file) for folder in self._cgroup.folders]
        self._passed: list[int] = []
        report = self._memory_file(b"")
        # In a file, the arguments do not show the host's paths in the sandbox's process list.
        arguments = self._memory_file(b"".join(os.fsencode(word) + b"\0" for word in self._arguments(report)))
        bubblewrap = [program, "--args", str(arguments), "--", *self._gated_command()]
        with _pinned(self.job.cores):
            self._run_to_gate(["/bin/sh", "-c", JOIN, "sh", *doors, "--", *bubblewrap], self._passed)
        self._look_into(json.loads(os.pread(report, 4096, 0))["child-pid"], WORK)

    def _cure(self, complaint: str) -> str:
        return cure_for(complaint)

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
        gate = self._gate if self._cgroup else f"ulimit -u {self.job.caps.processes} && {self._gate}"
        return [*([] if os.geteuid() else DROP_ROOT.split()), "bash", "-c", gate, "bash", *self.job.command]

    def _memory_file(self, content: bytes) -> int:
        descriptor = self._owned(os.memfd_create("bubblewrap"))
        os.pwrite(descriptor, content, 0)
        self._passed.append(descriptor)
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
