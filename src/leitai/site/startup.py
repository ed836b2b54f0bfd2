"""Brings Django up on the data folder, making and migrating whatever is missing."""

import os

import django
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from leitai.errors import LeitaiError
from leitai.site.folder import make_data_folder, setup_lock
from leitai.site.locks import session_lock
from leitai.site.translations import compile_translations


def configure() -> None:
    """Everything short of touching the database."""
    make_data_folder()
    os.environ["DJANGO_SETTINGS_MODULE"] = "leitai.site.settings"
    with setup_lock():
        compile_translations()
    django.setup()


def start() -> None:
    configure()
    try:
        with setup_lock(), session_lock("migrations"):
            if _is_behind():
                call_command("createcachetable", verbosity=0)
                call_command("migrate", verbosity=0, skip_checks=True)
    except OperationalError as error:
        raise LeitaiError(f"The database cannot be opened: {str(error).strip()}") from None


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
