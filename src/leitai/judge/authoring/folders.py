"""Writes a new folder whole or not at all, and never over someone's work."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from leitai.errors import LeitaiError


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yields a draft folder, whose contents become `folder`'s if the block ends well."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise LeitaiError(
            f"{folder} already exists and is not empty. Choose another name, or remove it first."
        )
    parent = folder.resolve().parent
    parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".leitai-", dir=parent) as draft:
        yield Path(draft)
        folder.mkdir(exist_ok=True)
        for child in list(Path(draft).iterdir()):
            child.rename(folder / child.name)
