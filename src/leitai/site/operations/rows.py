"""Copies tables to and from JSON Lines, through models as they stood at a given set of migrations."""

import base64
import json
from collections.abc import Callable, Collection, Iterable
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import IO, Any

from django.core.management.color import no_style
from django.db import connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

from leitai.site.bulk import is_plain
from leitai.site.operations.layout import Migration

BATCH_ROWS = 2000
PASSING_TABLES = ("jobs.worker",)  # true only of the moment at which they are read

Table = type[models.Model]


def tables_at(migrations: Collection[Migration]) -> dict[str, Table]:
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.label_lower not in PASSING_TABLES
    }


def write_rows(table: Table, output: IO[bytes]) -> int:
    """The first line names the columns, and each later line is a batch of rows."""
    columns = [field.attname for field in table._meta.local_concrete_fields]
    output.write(json.dumps(columns).encode() + b"\n")
    rows, count = table._base_manager.order_by().values_list(*columns).iterator(BATCH_ROWS), 0
    while batch := list(islice(rows, BATCH_ROWS)):
        output.write(json.dumps(batch, default=_as_text).encode() + b"\n")
        count += len(batch)
    return count


def replace_rows(table: Table, lines: Iterable[bytes]) -> None:
    """In plain SQL, since saving a model would stamp it with the present time and send signals."""
    batches = map(json.loads, lines)
    by_name = {field.attname: field for field in table._meta.local_concrete_fields}
    fields = [by_name[column] for column in next(batches)]
    readers = [(place, reader) for place, field in enumerate(fields) if (reader := _reader(field))]
    quote = connection.ops.quote_name
    name, columns = quote(table._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {name}")
        for batch in batches:
            for row in batch:
                for place, reader in readers:
                    row[place] = None if row[place] is None else reader(row[place])
            cursor.executemany(
                f"INSERT INTO {name} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})", batch
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), [table]):
            cursor.execute(statement)


def _as_text(value: object) -> str:
    """Django's own JSON encoder would cut times to milliseconds, and upload times break ties."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    if is_plain(field):
        return None
    prepare = partial(field.get_db_prep_save, connection=connections["default"])
    return lambda value: prepare(field.to_python(value))
