"""Gives up on a page that has stopped answering, since a call into it has no time limit of its own."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from leitai.errors import LeitaiError

STUCK_SECONDS = 30
CHECKS_A_SECOND = 4


class StuckError(LeitaiError):
    """The page's own script, or a server that it waits for, keeps it from answering."""


@contextmanager
def watched() -> Iterator[None]:
    """Playwright runs each call as a task of this thread's loop, so a timer there can cancel a stuck one.

    The calls that would tidy up afterwards are cancelled as they come.
    """
    loop, earlier = asyncio.get_running_loop(), asyncio.all_tasks()
    timer: asyncio.Handle

    def check(last: set[asyncio.Task[Any]], checks: int) -> None:
        nonlocal timer
        waiting = asyncio.all_tasks() - earlier
        stuck = checks >= STUCK_SECONDS * CHECKS_A_SECOND
        for task in waiting if stuck else ():
            task.cancel()
        timer = loop.call_later(
            1 / CHECKS_A_SECOND, check, waiting, checks + 1 if stuck or waiting == last else 0
        )

    timer = loop.call_soon(check, set(), 0)
    try:
        yield
    except asyncio.CancelledError:
        raise StuckError(
            f"The page has not answered for {STUCK_SECONDS} seconds. Its script may be stuck. Open it again."
        ) from None
    finally:
        timer.cancel()
