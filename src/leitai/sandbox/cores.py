"""Hands out this machine's cores, so that no two runs share one and their times stay comparable."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar

from filelock import FileLock, Timeout

from leitai.sandbox.cache import cache_folder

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
    usable = usable_cores()
    locks = cache_folder("cores", socket.gethostname())
    held: list[int] = []
    with ExitStack() as reservations:
        # One caller gathers at a time: two that each held half of what they need would wait for ever.
        with FileLock(locks / f"gate-{usable[0]}").acquire(poll_interval=RETRY_SECONDS):
            while True:
                for core in reversed(usable):  # interrupts favour the first core
                    if core not in held and len(held) < count:
                        with suppress(Timeout):
                            reservations.enter_context(FileLock(locks / str(core), blocking=False))
                            held.append(core)
                if len(held) == min(count, len(usable)):
                    break
                time.sleep(RETRY_SECONDS)
        reservations.callback(_reserved.reset, _reserved.set(tuple(held)))
        yield tuple(held)
