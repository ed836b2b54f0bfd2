"""Opens a backup in an empty site, on either kind of database and storage."""

import zipfile
import zlib
from pathlib import Path

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from leitai.errors import LeitaiError
from leitai.site.folder import KEY_FILE, data_folder
from leitai.site.operations.backup import applied_migrations
from leitai.site.operations.layout import FILES, KEY, TABLES, Manifest, read_manifest
from leitai.site.operations.rows import replace_rows, tables_at

SIGNS_OF_USE = ("accounts.user", "problems.problem")


def restore(source: Path) -> Manifest:
    """Leaves the database as it stood at the backup's release. After a failure it can be run again."""
    manifest = read_manifest(source)
    executor = MigrationExecutor(connection)
    if not set(manifest.migrations) <= executor.loader.graph.nodes.keys():
        raise LeitaiError(
            f"{source} is from Leitai {manifest.release}, which is newer. Upgrade, then restore it."
        )
    _require_empty(manifest)
    try:
        with zipfile.ZipFile(source) as archive:
            _restore_files(archive)
            wanted = set(manifest.migrations)
            everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
            plan = [step for step in everything if (step[0].app_label, step[0].name) in wanted]
            executor.migrate([], plan=plan)
            (data_folder() / KEY_FILE).write_bytes(archive.read(KEY))
            with transaction.atomic():
                for label, table in tables_at(manifest.migrations).items():
                    with archive.open(TABLES + label) as lines:
                        replace_rows(table, lines)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise LeitaiError(f"{source} is damaged ({error}). Restore another copy.") from None
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return manifest


def _require_empty(manifest: Manifest) -> None:
    applied = applied_migrations()
    tables = tables_at(applied) if applied else {}
    used = any(tables[label]._base_manager.exists() for label in SIGNS_OF_USE if label in tables)
    if used or not set(applied) <= set(manifest.migrations):
        raise LeitaiError(
            "There is a site here already, and restoring would overwrite it. "
            "Set LEITAI_DATA to an empty folder, and any LEITAI_DATABASE_URL to an empty database."
        )


def _restore_files(archive: zipfile.ZipFile) -> None:
    for entry in archive.infolist():
        if not entry.filename.startswith(FILES):
            continue
        name = entry.filename.removeprefix(FILES)
        # A name always stands for the same content, so a bucket that has the files already is left alone.
        if default_storage.exists(name) and default_storage.size(name) == entry.file_size:
            continue
        default_storage.delete(name)
        try:
            with archive.open(entry) as content:
                default_storage.save(name, File(content))
        except BaseException:
            default_storage.delete(name)
            raise
