"""The one CSV reader, for files as people and spreadsheets really save them."""

from leitai.tables.layout import TableError, column_key
from leitai.tables.numbers import NumberColumn
from leitai.tables.table import Batch, Columns, Table, open_table, read_columns

__all__ = [
    "Batch",
    "Columns",
    "NumberColumn",
    "Table",
    "TableError",
    "column_key",
    "open_table",
    "read_columns",
]
