"""Temporary folders that do not stay for ever when their process is killed.

Each has a lock file beside it, which its owner takes before the folder exists and holds until it is gone.
The kernel frees the lock of a dead process, so a folder whose lock can be taken has no owner. A process id
would not show that: ids are reused, and mean nothing across containers that share a temporary folder.
"""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock

NAME = re.compile(r"(leitai-[0-9a-f]{16})-\w+")


@contextmanager
def scratch_folder(*, ignore_cleanup_errors: bool = False) -> Iterator[Path]:
    """An empty folder that only this user can enter."""
    claim = f"leitai-{secrets.token_hex(8)}"
    with (
        _holding(claim),
        TemporaryDirectory(prefix=f"{claim}-", ignore_cleanup_errors=ignore_cleanup_errors) as folder,
    ):
        yield Path(folder)


def remove_abandoned_folders() -> None:
    """Delete what this user's killed processes left behind."""
    for folder in Path(gettempdir()).glob("leitai-*"):
        with suppress(OSError):  # its owner has the lock, or has just finished
            named = NAME.fullmatch(folder.name)
            if named and _is_ours(folder) and _lock_file(named[1]).is_file():
                # Moved, not deleted in place, since TemporaryDirectory also copes with read-only contents.
                with scratch_folder() as waste, _holding(named[1]):
                    folder.rename(waste / folder.name)


def _is_ours(folder: Path) -> bool:
    return not hasattr(os, "geteuid") or folder.lstat().st_uid == os.geteuid()


def _lock_file(claim: str) -> Path:
    return Path(gettempdir(), f"{claim}.lock")


@contextmanager
def _holding(claim: str) -> Iterator[None]:
    with FileLock(_lock_file(claim), mode=0o600, blocking=False, thread_local=False):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot while it is open, and there FileLock deletes it
                _lock_file(claim).unlink()
