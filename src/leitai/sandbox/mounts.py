"""Makes sure that a sandbox's user can read what is mounted for it."""

import os
import shutil
import stat
from contextlib import ExitStack
from pathlib import Path

from leitai.sandbox.scratch import scratch_folder


def readable(source: Path, cleanup: ExitStack) -> Path:
    """The source, or a copy of it if it holds links or files that the sandbox's user may not read."""
    source = source.resolve()
    if _open_to_all(str(source), source.stat().st_mode):
        return source
    copy = cleanup.enter_context(scratch_folder()) / "copy"
    if source.is_dir():
        shutil.copytree(source, copy, copy_function=shutil.copyfile)
    else:
        shutil.copyfile(source, copy)
    for path in [copy, *copy.rglob("*")]:
        path.chmod(0o755)
    return copy


def _open_to_all(path: str, mode: int) -> bool:
    # An ordinary user's sandbox reads files as that user, but root's reads them as nobody.
    needed = 0 if os.geteuid() else stat.S_IROTH | (stat.S_IXOTH if stat.S_ISDIR(mode) else 0)
    if stat.S_ISLNK(mode) or mode & needed != needed:
        return False
    if not stat.S_ISDIR(mode):
        return True
    with os.scandir(path) as entries:
        return all(_open_to_all(entry.path, entry.stat(follow_symlinks=False).st_mode) for entry in entries)
