"""Makes what a finished run left behind safe to read."""

import os
import stat
from pathlib import Path

MAX_ENTRIES = 200_000
MAX_DEPTH = 12  # with names of 255 bytes, this still fits the kernel's longest path


class OutputError(Exception):
    """The folder is missing or past its bounds. The text is a clause that follows the folder's name."""


def plain_folder(work: Path, name: str, max_bytes: int) -> Path:
    """Check the folder `name`, and delete the links, pipes and sockets in it.

    No process of the run may be alive, or it could swap a file for a link after the check.
    """
    folder = work
    for part in Path(name).parts:
        folder /= part
        if folder.is_symlink() or not folder.is_dir():
            raise OutputError("is missing, or is not a plain folder")
        folder.chmod(0o700)
    entries = size = 0
    pending = [(str(folder), 0)]
    while pending:
        parent, depth = pending.pop()
        with os.scandir(parent) as listing:
            for entry in listing:
                status = entry.stat(follow_symlinks=False)
                entries += 1
                if stat.S_ISDIR(status.st_mode):
                    Path(entry).chmod(0o700)
                    pending.append((entry.path, depth + 1))
                elif stat.S_ISREG(status.st_mode):
                    # Sparse files and hard links claim more than they take, and a reader pays for it.
                    size += status.st_size
                    if not status.st_mode & stat.S_IRUSR:
                        Path(entry).chmod(0o600)
                else:
                    Path(entry).unlink()
                if entries > MAX_ENTRIES or depth > MAX_DEPTH or size > max_bytes:
                    raise OutputError(
                        f"may hold at most {MAX_ENTRIES:,} files, {MAX_DEPTH} levels and {max_bytes:,} bytes"
                    )
    return folder
