"""Child processes of `leitai serve`: kept running while it runs, and gone when it is."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable

logger = logging.getLogger(__name__)

PARENT_VARIABLE = "LEITAI_SERVER_PID"
OPEN_FILES = 16_384
WATCH_SECONDS = 0.5
RESTART_SECONDS = 2.0
GRACE_SECONDS = 3.0  # a job that needs longer is cut off, and runs again at the next start


def claim_cgroup() -> None:
    """Before any child starts, because cgroup v2 divides a group only while no process is left in it."""
    if sys.platform == "linux":
        from leitai.sandbox.cgroups import cgroup_maker

        cgroup_maker()


def allow_open_files() -> None:
    """Every web thread keeps the database's files open, and the usual limit is 1,024."""
    if sys.platform == "linux":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, OPEN_FILES)), most))


def follow_parent(stop: Callable[[], object]) -> None:
    """Call `stop` if the server that started this process dies without a word."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(WATCH_SECONDS)
        stop()

    if parent := os.environ.pop(PARENT_VARIABLE, None):
        threading.Thread(target=watch, args=[int(parent)], daemon=True).start()


class Supervisor:
    """Runs `leitai` commands as children, and restarts the lasting ones when they end."""

    def __init__(self) -> None:
        self._children: list[subprocess.Popen[bytes]] = []
        self._stopping = threading.Event()
        self._changing = threading.Lock()

    def run(self, *arguments: str, lasting: bool) -> None:
        threading.Thread(target=self._keep, args=[arguments, lasting], daemon=True).start()

    def _keep(self, arguments: tuple[str, ...], lasting: bool) -> None:
        command = [sys.executable, "-P", "-c", "from leitai.cli.main import main; main()", *arguments]
        while True:
            with self._changing:
                if self._stopping.is_set():
                    return
                # In a session of its own, so that Ctrl-C reaches the server alone, which then stops it.
                child = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
                self._children.append(child)
            status = child.wait()
            with self._changing:
                self._children.remove(child)
            if not lasting or self._stopping.wait(RESTART_SECONDS):
                return
            logger.warning("`leitai %s` ended with status %d. Starting it again.", arguments[0], status)

    def stop(self) -> None:
        with self._changing:
            self._stopping.set()
            children = list(self._children)
        for child in children:
            child.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in children:
            try:
                child.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
