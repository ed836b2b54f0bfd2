"""Hands out this machine's cores and GPUs, so that no two runs share one and their times stay comparable."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock, Timeout

from leitai.sandbox.cache import cache_folder
from leitai.sandbox.terms import SandboxError

RETRY_SECONDS = 0.005

_reserved: ContextVar[tuple[int, ...]] = ContextVar("reserved", default=())


def usable_cores() -> list[int]:
    if hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


@contextmanager
def reserve_cores(count: int = 1) -> Iterator[tuple[int, ...]]:
    """Wait for `count` free cores, or for all of them on a smaller machine.

    A caller that already holds cores gets the same ones again.
    """
    if _reserved.get():
        yield _reserved.get()
        return
    with _reserve("cores", usable_cores()[::-1], count) as held:  # interrupts favour the first core
        token = _reserved.set(held)
        try:
            yield held
        finally:
            _reserved.reset(token)


def usable_gpus() -> list[int]:
    """NVIDIA's devices, numbered as its container toolkit numbers them."""
    return list(range(len(list(Path("/dev").glob("nvidia[0-9]*")))))


@contextmanager
def reserve_gpu() -> Iterator[int]:
    if not usable_gpus():
        raise SandboxError("This problem needs an NVIDIA GPU, and this machine has none.")
    with _reserve("gpus", usable_gpus(), 1) as (gpu,):
        yield gpu


@contextmanager
def _reserve(kind: str, usable: list[int], count: int) -> Iterator[tuple[int, ...]]:
    locks = cache_folder(kind, socket.gethostname())
    held: list[int] = []
    with ExitStack() as reservations:
        # One caller gathers at a time: two that each held half of what they need would wait for ever.
        with FileLock(locks / f"gate-{usable[0]}").acquire(poll_interval=RETRY_SECONDS):
            while True:
                for number in usable:
                    if number not in held and len(held) < count:
                        with suppress(Timeout):
                            reservations.enter_context(FileLock(locks / str(number), blocking=False))
                            held.append(number)
                if len(held) == min(count, len(usable)):
                    break
                time.sleep(RETRY_SECONDS)
        yield tuple(held)
