import io

from django.apps import apps

from leitai.site.operations.rows import replace_rows, write_rows
from tests.site.test_access import world  # noqa: F401


def test_every_kind_of_row_comes_back_exactly(world):  # noqa: F811
    for table in apps.get_models(include_auto_created=True):
        before = list(table._base_manager.order_by("pk").values())
        lines = io.BytesIO()
        assert write_rows(table, lines) == len(before)
        replace_rows(table, lines.getvalue().splitlines())
        assert list(table._base_manager.order_by("pk").values()) == before, table
