"""Adding and deleting many rows at once, where Django's own way would keep other writers waiting."""

from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any

from django.db import connection, connections, models
from django.db.models import Exists, Model, OuterRef, QuerySet

# Their values are the same in JSON, in Python and in both databases.
PLAIN_FIELDS = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.TextField,
)


def is_plain(field: "models.Field[Any, Any]") -> bool:
    return isinstance(field.target_field if isinstance(field, models.ForeignKey) else field, PLAIN_FIELDS)


def add_all(rows: Sequence[Model]) -> None:
    """A quicker `bulk_create`, for rows that hold every value already and need not learn their ids."""
    if not rows:
        return
    meta, quote, database = rows[0]._meta, connection.ops.quote_name, connections["default"]
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = []
    for field in fields:
        values = map(attrgetter(field.attname), rows)
        columns.append(values if is_plain(field) else map(field.get_db_prep_save, values, repeat(database)))
    names, blanks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({blanks})",
            list(zip(*columns, strict=True)),
        )


def add_for_each(template: Model, link: str, targets: QuerySet[Any]) -> int:
    """Store a copy of the unsaved `template` for each target, in their order, with `link` pointing at it."""
    meta, quote = template._meta, connection.ops.quote_name
    (linking,) = (field for field in meta.concrete_fields if field.name == link)
    fixed = [field for field in meta.concrete_fields if field not in (meta.pk, linking)]
    values = [field.get_db_prep_save(getattr(template, field.attname), connection) for field in fixed]
    columns = ", ".join(quote(str(field.column)) for field in (linking, *fixed))
    keys, parameters = targets.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {quote(meta.db_table)} ({columns}) "
            f"SELECT target.pk{', %s' * len(fixed)} FROM ({keys}) target ORDER BY target.pk",
            [*values, *parameters],
        )
        return int(cursor.rowcount)


def prune(rows: QuerySet[Any]) -> None:
    """Delete those that no other row refers to, without signals. That leaves `delete` only the few others."""
    meta, quote = rows.model._meta, connection.ops.quote_name
    for relation in meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            referring = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            rows = rows.exclude(Exists(referring))
    keys, parameters = rows.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"DELETE FROM {quote(meta.db_table)} WHERE {quote(meta.pk.column)} IN ({keys})", parameters
        )
