"""The search that a site receives, in a form that makes equal searches compare equal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from leitai.webnav.sites.model import Field, FieldKind, Site


@dataclass(frozen=True)
class Query:
    site: str
    """The site's slug."""
    tab: str
    values: Mapping[str, tuple[str, ...]]
    """By field id. A range has two values, one of which may be empty. Untouched fields are left out."""

    @classmethod
    def of(cls, site: Site, tab: str, values: Mapping[str, Sequence[str]]) -> "Query":
        cleaned = {field.id: _clean(field, values.get(field.id, ())) for field in site.fields_of(tab)}
        return cls(site.slug, tab, {field_id: given for field_id, given in cleaned.items() if any(given)})


def _clean(field: Field, given: Sequence[str]) -> tuple[str, ...]:
    values = [value.strip() for value in given if not field.default or value != field.default]
    if field.kind in (FieldKind.NUMBER, FieldKind.NUMBERS):
        values = [value.rstrip("0").rstrip(".") if "." in value else value for value in values]
    return tuple(sorted(values) if field.takes_several else values)
