"""Tries the sandbox on this host, and says how to mend what fails."""

import socket
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import NamedTemporaryFile

from leitai.errors import LeitaiError
from leitai.sandbox import Caps, Ending, Job, Runtime, Usage, open_box, reserve_cores, runtime_for
from leitai.sandbox.cgroups import cgroup_maker
from leitai.sandbox.cores import usable_cores

NO_CGROUP = (
    "no cgroup can be made, so memory is polled every 10 ms, which misses brief peaks and kernel buffers. "
    "For a contest, use `make serve`, or start Leitai with: "
    "systemd-run --user --scope --unit leitai -p Delegate=yes leitai ..."
)


class Health(StrEnum):
    GOOD = "ok"
    WEAK = "warning"
    BROKEN = "failed"


@dataclass(frozen=True)
class Finding:
    subject: str
    health: Health
    detail: str


def examine() -> Iterator[Finding]:
    subject = "sandbox"
    try:
        user = _run(["id", "-u"]).log.strip()
        yield _finding(subject, user not in ("", "0"), f"bubblewrap starts, as user {user}")
        yield from _isolation()
        yield from _limits()
        subject = "runtime"
        runtime = runtime_for()
        usage = _run(["python3", "-c", "import numpy, onnxruntime"], runtime=runtime)
        works = usage.ending is Ending.FINISHED
        yield _finding(subject, works, f"Python {sys.version.split()[0]} in {runtime.layers[0]}", usage.log)
    except LeitaiError as error:
        yield Finding(subject, Health.BROKEN, str(error))
    yield Finding("cores", Health.GOOD, f"{len(usable_cores())} runs can go at once")


def _isolation() -> Iterator[Finding]:
    with NamedTemporaryFile(prefix="leitai-canary-") as canary:
        Path(canary.name).chmod(0o644)
        unseen = _run(["test", "!", "-e", canary.name]).ending is Ending.FINISHED
        yield _finding("files", unseen, "the host's files are out of reach")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        reach = _run(["bash", "-c", f": > /dev/tcp/127.0.0.1/{listener.getsockname()[1]}"])
        yield _finding("network", reach.ending is Ending.FAILED, "the host's network is out of reach")
    filtered = _run(["grep", "-q", "^Seccomp:.2", "/proc/self/status"]).ending is Ending.FINISHED
    yield _finding("seccomp", filtered, "dangerous system calls are filtered")


def _limits() -> Iterator[Finding]:
    sleeper = _run(["sleep", "5"], Caps(seconds=0.05))
    yield _finding("time", sleeper.ending is Ending.OUT_OF_TIME, "a late run is stopped")
    hog = _run(["bash", "-c", "head -c 200M /dev/zero | tail -c 200M | sleep 5"], Caps(memory_mb=32))
    yield _finding("memory", hog.ending is Ending.OUT_OF_MEMORY, "a run past its memory is stopped")
    maker = cgroup_maker()
    if maker is None:
        yield Finding("cgroup", Health.WEAK, NO_CGROUP)
    else:
        yield Finding(
            "cgroup", Health.GOOD, f"the kernel caps memory and processes (cgroup v{maker.version})"
        )


def _finding(subject: str, holds: bool, claim: str, evidence: str = "") -> Finding:
    if holds:
        return Finding(subject, Health.GOOD, claim)
    return Finding(
        subject, Health.BROKEN, f"this did not hold: {claim}. Do not judge here. {evidence}".strip()
    )


def _run(command: list[str], caps: Caps | None = None, runtime: Runtime | None = None) -> Usage:
    with reserve_cores() as cores, open_box(Job(command, cores, caps or Caps(), runtime)) as box:
        return box.run()
