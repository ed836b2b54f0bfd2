"""Writes a backup of a site, which may be running."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from leitai.errors import LeitaiError
from leitai.site.folder import secret_key
from leitai.site.operations.layout import FILES, KEY, MANIFEST, TABLES, Manifest, Migration, read_manifest
from leitai.site.operations.rows import tables_at, write_rows
from leitai.site.storage import CHUNK_BYTES

OWNER_ONLY = 0o600


def applied_migrations() -> list[Migration]:
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    if not set(applied) <= MigrationLoader(None).graph.nodes.keys():
        raise LeitaiError("A newer Leitai has upgraded this site's database. Upgrade this one too.")
    return applied


def back_up(target: Path) -> Manifest:
    """Replace `target` only once the new backup is whole, and only if it was a backup."""
    if not applied_migrations():
        raise LeitaiError("There is no site to back up. Check LEITAI_DATA and LEITAI_DATABASE_URL.")
    if target.exists() and not _is_replaceable(target):
        raise LeitaiError(f"{target} exists, and is not a backup. Give the name of a new file.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".leitai-", dir=target.parent) as private:
        draft = Path(private, "backup")
        draft.touch(OWNER_ONLY)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                manifest = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    return manifest


def _is_replaceable(target: Path) -> bool:
    with suppress(LeitaiError):
        return target.is_file() and (target.stat().st_size == 0 or bool(read_manifest(target)))
    return False


def _write(archive: zipfile.ZipFile) -> Manifest:
    # A stored file never changes, and is there before any row names it. So the bulk is copied first, and
    # what has arrived since is copied the moment that the database's state is fixed.
    copied: set[str] = set()
    _copy_new_files(archive, copied)
    with _snapshot():
        migrations, taken_at = applied_migrations(), timezone.now()
        _copy_new_files(archive, copied)
        rows = 0
        for label, table in tables_at(migrations).items():
            with archive.open(f"{TABLES}{label}", "w", force_zip64=True) as output:
                rows += write_rows(table, output)
    manifest = Manifest(
        release=version("leitai"), taken_at=taken_at, migrations=migrations, rows=rows, files=len(copied)
    )
    archive.writestr(KEY, secret_key())
    archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees the state at the first one. Django's transaction would lock out SQLite's writers."""
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _copy_new_files(archive: zipfile.ZipFile, copied: set[str]) -> None:
    for name in _stored_names(""):
        if name not in copied:
            with suppress(FileNotFoundError), default_storage.open(name) as stored:  # deleted meanwhile
                # Uncompressed, since most are ZIPs already.
                with archive.open(zipfile.ZipInfo(FILES + name), "w", force_zip64=True) as copy:
                    shutil.copyfileobj(stored, copy, CHUNK_BYTES)
                copied.add(name)


def _stored_names(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from _stored_names(f"{folder}{name}/")
