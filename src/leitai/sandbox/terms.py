"""What goes into a sandbox, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from leitai.errors import LeitaiError

if TYPE_CHECKING:
    from leitai.sandbox.runtime import Runtime

MB = 2**20
NOBODY = 65534  # the user and the group that a run has
SHARED_MEMORY_MB = 64

THREAD_VARIABLES = (
    "LOKY_MAX_CPU_COUNT",
    "MKL_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "ORT_INTER_OP_NUM_THREADS",
    "ORT_INTRA_OP_NUM_THREADS",
    "PYTHON_CPU_COUNT",
)


class SandboxError(LeitaiError):
    """This host cannot run the job safely. It is never the job's fault."""


@dataclass(frozen=True)
class Caps:
    seconds: float = 60
    memory_mb: int = 1024
    processes: int = 128  # threads count too
    disk_mb: int = 1024
    log_kb: int = 256


@dataclass(frozen=True)
class Mount:
    """A host file or folder, shown read-only at `target`, a path relative to the working folder."""

    source: Path
    target: str


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    cores: Sequence[int]  # from reserve_cores
    caps: Caps = field(default_factory=Caps)
    runtime: "Runtime | None" = None  # gives the command `python` and `python3`
    mounts: Sequence[Mount] = ()
    hidden: Sequence[Path] = ()  # kept out of sight even when they lie in a system folder
    environment: Mapping[str, str] = field(default_factory=dict)
    dialogue: bool = False  # standard input and output are the caller's; only standard error is logged
    image: str | None = None  # run in this container image, with its programs and not the host's
    gpu: bool = False  # only with an image
    alias: str | None = None  # a top-level path, such as /app, that also shows what the working folder holds

    @property
    def variables(self) -> dict[str, str]:
        return {
            **dict.fromkeys(THREAD_VARIABLES, str(len(self.cores))),
            "ORT_DISABLE_TELEMETRY": "1",
            "PYTHONUNBUFFERED": "1",  # or the log of a program that is killed would lose its last lines
            "PYTHONUTF8": "1",
            **self.environment,
        }


class Ending(Enum):
    FINISHED = auto()
    OUT_OF_MEMORY = auto()
    OUT_OF_TIME = auto()
    DISK_FULL = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Usage:
    ending: Ending
    exit_code: int
    seconds: float
    memory_mb: float
    log: str
