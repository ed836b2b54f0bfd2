"""What every kind of sandbox shares: the life of one run, from an empty working folder to its usage."""

import os
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Self

from leitai.sandbox.log import CappedLog
from leitai.sandbox.outputs import plain_folder
from leitai.sandbox.terms import MB, Ending, Job, Usage

WATCH_SECONDS = 0.01
LOG_GRACE_SECONDS = 10  # only a daemon that an unsandboxed run left behind can hold the log open


class Box(ABC):
    """One run of one job. Enter it, fill `work`, then call `run` and `collect`, all from one thread.

    For a dialogue, call `start`, talk through `stdin` and `stdout`, and end with `stop` or `wait`.
    """

    work: Path  # the working folder, as the host sees it; it lasts until the box is left
    proc: Path | None = None  # the sandbox's own /proc, which lists only its processes
    _process: "subprocess.Popen[bytes]"

    def __init__(self, job: Job) -> None:
        self.job = job
        self._cleanup = ExitStack()
        self._log = CappedLog(job.caps.log_kb * 1024)
        self._over = threading.Event()
        self._usage: Usage | None = None

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.push(self._cleanup)
            reading, writing = os.pipe()
            self._log_source = self._cleanup.enter_context(os.fdopen(reading, "rb", buffering=0))
            self._log_pipe = self._cleanup.enter_context(os.fdopen(writing, "wb", buffering=0))
            self._prepare()
            on_failure.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def stdin(self) -> IO[bytes]:
        """Unbuffered, like `stdout`, so both can be used with `select`."""
        assert self._process.stdin
        return self._process.stdin

    @property
    def stdout(self) -> IO[bytes]:
        assert self._process.stdout
        return self._process.stdout

    def run(self) -> Usage:
        self.start()
        return self.wait()

    def start(self) -> None:
        """Let the command begin, and start its clock."""
        self._started = self._release()
        self._log_pipe.close()
        self._threads = [
            threading.Thread(target=self._log.drain, args=[self._log_source.fileno()], daemon=True),
            threading.Thread(target=self._watch, daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        self._cleanup.callback(self.stop)

    def stop(self) -> Usage:
        """End the run now, if it has not ended."""
        if self._usage is None:
            self._kill()
        return self.wait()

    def wait(self) -> Usage:
        """Wait until the command has ended, and every process that it started is gone."""
        if self._usage is None:
            exit_code = self._process.wait()
            self._mark_end()
            self._kill()
            for thread in self._threads:
                thread.join(LOG_GRACE_SECONDS)
            seconds = self._ended - self._started
            ending = self._ending(exit_code, seconds)
            self._usage = Usage(ending, exit_code, seconds, self._peak_bytes() / MB, self._log.text())
        return self._usage

    def collect(self, folder: str) -> Path:
        """A folder under `work`, stripped of all but plain files and folders, so that it is safe to read."""
        self.wait()
        return plain_folder(self.work, folder, self.job.caps.disk_mb * MB)

    def _watch(self) -> None:
        deadline = self._started + self.job.caps.seconds
        while not self._over.wait(WATCH_SECONDS):
            if self._process.poll() is not None or self._out_of_memory() or time.monotonic() > deadline:
                self._mark_end()
                self._kill()

    def _mark_end(self) -> None:
        if not self._over.is_set():
            self._ended = time.monotonic()
            self._over.set()

    def _ending(self, exit_code: int, seconds: float) -> Ending:
        # Memory comes first: a script can carry on after its child is killed, and an exit code can lie.
        if self._out_of_memory():
            return Ending.OUT_OF_MEMORY
        if seconds > self.job.caps.seconds:
            return Ending.OUT_OF_TIME
        if exit_code:
            return Ending.DISK_FULL if self._disk_full() else Ending.FAILED
        return Ending.FINISHED

    @abstractmethod
    def _prepare(self) -> None:
        """Set `work`, and leave in `_cleanup` whatever must be undone."""

    @abstractmethod
    def _release(self) -> float:
        """Let the command, in `_process`, begin, and return the monotonic time at which it did."""

    @abstractmethod
    def _kill(self) -> None:
        """End every process of the run. Either thread may call this, any number of times."""

    @abstractmethod
    def _out_of_memory(self) -> bool:
        """Called every few milliseconds during the run, and once after it."""

    @abstractmethod
    def _peak_bytes(self) -> int: ...

    @abstractmethod
    def _disk_full(self) -> bool: ...
