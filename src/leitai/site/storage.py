"""Stored files: saving them for good, fetching them to disk, and sending them so that none becomes a page."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.http import FileResponse, Http404

CHUNK_BYTES = 2**20
IMAGE_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


class DurableFolder(FileSystemStorage):
    """A file reaches the disk before any row can name it, so a power cut loses no accepted upload."""

    def save(self, name: str | None, content: Any, max_length: int | None = None) -> str:
        name = super().save(name, content, max_length)
        with Path(self.path(name)).open("r+b") as saved:
            os.fsync(saved.fileno())
        return name


def store(kind: str, source: Path) -> str:
    """Save a file under a new name of our own, and return that name. A stored file never changes."""
    key = uuid.uuid4().hex
    with source.open("rb") as content:
        return default_storage.save(f"{kind}/{key[:2]}/{key}", File(content))


def discard(*names: str) -> None:
    for name in filter(None, names):
        default_storage.delete(name)


def fetch(name: str, target: Path) -> Path:
    with default_storage.open(name) as stored, target.open("wb") as copy:
        shutil.copyfileobj(stored, copy, CHUNK_BYTES)
    return target


def receive(upload: "File[Any]", target: Path) -> Path:
    with target.open("wb") as copy:
        copy.writelines(upload.chunks(CHUNK_BYTES))
    return target


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder inside the data folder, where other users of the machine cannot look."""
    with tempfile.TemporaryDirectory(dir=settings.SCRATCH_FOLDER) as folder:
        yield Path(folder)


def download(name: str, filename: str) -> FileResponse:
    try:
        return send(default_storage.open(name), filename)
    except FileNotFoundError:
        raise Http404 from None


def send(stored: IO[bytes], filename: str) -> FileResponse:
    """An <img> can show a picture. Opened by itself, any file is saved and never run."""
    content_type = IMAGE_TYPES.get(PurePosixPath(filename).suffix.lower(), "application/octet-stream")
    response = FileResponse(stored, as_attachment=True, filename=filename, content_type=content_type)
    response.block_size = CHUNK_BYTES
    response["Content-Security-Policy"] = "default-src 'none'; sandbox"
    return response
