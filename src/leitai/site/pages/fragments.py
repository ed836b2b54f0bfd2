"""Small templates whose HTML is remembered, which makes a long list several times faster to show.

A fragment sees only the values given to it, and those are the key. So it can be neither stale nor shown to
the wrong reader, provided that they are plain values or frozen dataclasses. A model is refused, because it
stays equal to itself when its fields change.
"""

from collections.abc import Hashable, Iterable
from datetime import tzinfo
from functools import lru_cache

from django.db.models import Model
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

REMEMBERED = 16_384

Values = tuple[tuple[str, Hashable], ...]


def each(template: str, rows: Iterable[Hashable], **values: Hashable) -> SafeString:
    """The template once for each of `rows`, which it knows as `row`."""
    shared = (template, get_language(), timezone.get_current_timezone(), tuple(values.items()))
    return SafeString("".join(_render(*shared, row) for row in rows))


@lru_cache(maxsize=REMEMBERED)
def _render(template: str, language: str, zone: tzinfo, values: Values, row: Hashable) -> str:
    context = dict(values, row=row, language=language)
    if any(isinstance(value, Model) for value in context.values()):
        raise TypeError(f"The fragment {template} was given a model.")
    return render_to_string(template, context)
