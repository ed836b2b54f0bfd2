"""Runs one's own code with no isolation, on any system. Only the time and the log are capped."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

from leitai.sandbox.box import Box
from leitai.sandbox.scratch import scratch_folder
from leitai.sandbox.terms import SandboxError


class Unconfined(Box):
    def _prepare(self) -> None:
        self.work = self._cleanup.enter_context(scratch_folder(ignore_cleanup_errors=True))
        for mount in self.job.mounts:
            target = self.work / mount.target
            target.parent.mkdir(parents=True, exist_ok=True)
            if mount.source.is_dir():
                shutil.copytree(mount.source, target)
            else:
                shutil.copy(mount.source, target)

    def _release(self) -> float:
        programs = [str(self.job.runtime.programs)] if self.job.runtime else []
        path = os.pathsep.join([*programs, os.environ.get("PATH", os.defpath)])
        program = shutil.which(self.job.command[0], path=path)
        if program is None:
            raise SandboxError(f"{self.job.command[0]} is not installed. Install it and put it on PATH.")
        started = time.monotonic()
        self._process = subprocess.Popen(
            [program, *self.job.command[1:]],
            cwd=self.work,
            env={**os.environ, **self.job.variables, "PATH": path},
            stdin=subprocess.PIPE if self.job.dialogue else subprocess.DEVNULL,
            stdout=subprocess.PIPE if self.job.dialogue else self._log_pipe.fileno(),
            stderr=self._log_pipe.fileno(),
            bufsize=0,
            start_new_session=True,
        )
        self._cleanup.enter_context(self._process)
        return started

    def _kill(self) -> None:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _out_of_memory(self) -> bool:
        return False

    def _peak_bytes(self) -> int:
        return 0

    def _disk_full(self) -> bool:
        return False
