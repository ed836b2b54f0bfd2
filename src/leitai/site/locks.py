"""Named locks that work alike on SQLite and PostgreSQL."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection, transaction


@contextmanager
def locked(name: str) -> Iterator[None]:
    """A transaction that no other of the same name overlaps. Nested, the lock lasts to the outer one's end.

    On SQLite every transaction already excludes all others, so keep slow work outside it.
    """
    with _transaction():
        _call("pg_advisory_xact_lock", name)
        yield


@contextmanager
def _transaction() -> Iterator[None]:
    """SQLite's waiters sleep and try again, so in a rush some starve. On a file lock they queue."""
    if connection.vendor != "sqlite" or connection.in_atomic_block or sys.platform == "win32":
        with transaction.atomic():
            yield
        return
    import fcntl

    with (settings.DATA_FOLDER / "writers.lock").open("a") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        with transaction.atomic():
            # First among the callbacks, since the others may want a turn of their own.
            transaction.on_commit(turn.close)
            yield


@contextmanager
def session_lock(name: str) -> Iterator[None]:
    """Excludes other machines on the same PostgreSQL, without opening a transaction."""
    _call("pg_advisory_lock", name)
    try:
        yield
    finally:
        _call("pg_advisory_unlock", name)


def _call(function: str, name: str) -> None:
    if connection.vendor == "postgresql":
        key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [key])
