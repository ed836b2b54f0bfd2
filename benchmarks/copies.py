"""Fills a table with copies of one row, far faster than its model could."""

from django.db import connection, models


def copy_row(row: models.Model, numbers: range, **columns: str) -> None:
    """`columns` replace the row's own with SQL, in which `n` runs through `numbers`."""
    table, key = row._meta.db_table, row._meta.pk.column
    names = [field.column for field in row._meta.concrete_fields]
    values = [({key: "n"} | columns).get(name, f'"{name}"') for name in names]
    with connection.cursor() as cursor:
        cursor.execute(
            f"""WITH RECURSIVE numbers(n) AS
                (SELECT {numbers.start} UNION ALL SELECT n + 1 FROM numbers WHERE n < {numbers[-1]})
            INSERT INTO {table} ({", ".join(f'"{name}"' for name in names)})
            SELECT {", ".join(values)} FROM numbers, (SELECT * FROM {table} WHERE {key} = {row.pk})"""
        )
