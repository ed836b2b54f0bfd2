"""Named locks that work alike on SQLite and PostgreSQL."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def locked(name: str) -> Iterator[None]:
    """A transaction that no other of the same name overlaps. Nested, the lock lasts to the outer one's end.

    On SQLite every transaction already excludes all others, so keep slow work outside it.
    """
    with transaction.atomic():
        _call("pg_advisory_xact_lock", name)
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
