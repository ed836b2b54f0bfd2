"""Brings Django up on the data folder, making and migrating whatever is missing."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from leitai.errors import LeitaiError
from leitai.site.folder import data_folder, make_data_folder, setup_lock
from leitai.site.locks import session_lock
from leitai.site.operations.backup import applied_migrations, back_up
from leitai.site.translations import compile_translations

logger = logging.getLogger(__name__)


def configure() -> None:
    """Everything short of touching the database."""
    make_data_folder()
    os.environ["DJANGO_SETTINGS_MODULE"] = "leitai.site.settings"
    with setup_lock():
        compile_translations()
    django.setup()


def start() -> None:
    with opened_database():
        if _is_behind():
            _back_up_before_upgrade()
            migrate()


@contextmanager
def opened_database() -> Iterator[None]:
    """The database as it stands, with every other process that starts kept waiting."""
    configure()
    with database_errors(), setup_lock(), session_lock("migrations"):
        yield


@contextmanager
def database_errors() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise LeitaiError(f"The database cannot be used: {str(error).strip()}") from None


def migrate() -> None:
    call_command("createcachetable", verbosity=0)
    call_command("migrate", verbosity=0, skip_checks=True)


def _back_up_before_upgrade() -> None:
    if applied_migrations():
        target = data_folder() / "backups" / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
        logger.info("Upgrading the database, after a backup to %s.", target)
        back_up(target)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
