"""Renders a site's pages, styles and script."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.sites.disguise import disguise_asset, disguise_page, token
from leitai.webnav.sites.model import Choice, Field, Site, branches
from leitai.webnav.sites.query import Query
from leitai.webnav.sites.rows import find_rows
from leitai.webnav.sites.words import word_lists

HERE = Path(__file__).parent
SCRIPTS = ("model", "popups", "boxes", "calendar", "rows", "lists", "form")
MAX_SUGGESTIONS = 8

Item = list[Field]
"""The fields that stand behind one caption."""


def page(site: Site, template: str, query: Query | None = None) -> str:
    """Render a template with the rows that a query finds, or those that the site shows before any."""
    query = query or Query.of(site, site.first_tab, {})
    return _render(site, template, rows=find_rows(site, query), query=query)


def index(sites: Iterable[Site]) -> str:
    return _templates().get_template("index.html").render(sites=sites)


def option_list(site: Site, field: Field, text: str) -> str:
    """The options of a dependent dropdown under its parent's `text`, or a box's suggestions for `text`."""
    if field.suggests:
        words = word_lists()[field.values.strip("{}")]
        options = [Choice(text=word) for word in words if text in word][:MAX_SUGGESTIONS]
    else:
        options = list(field.offered(text))
    return _render(site, "options.html", field=field, options=options)


def styles(site: Site) -> str:
    parts = ("base", "widgets", "results", f"kits/{site.look.kit}", f"layouts/{site.look.layout}")
    paths = [HERE / "styles" / f"{part}.css" for part in parts]
    theme = HERE / "styles" / "themes" / f"{site.slug}.css"
    return disguise_asset(site, _joined([*paths, theme] if theme.exists() else paths))


def script(site: Site) -> str:
    names = (*SCRIPTS, "antique") if site.look.old_scripts else SCRIPTS
    source = _joined(HERE / "scripts" / f"{name}.js" for name in names)
    return disguise_asset(site, f'"use strict";\n{{\n{source}}}\n')


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _render(site: Site, template: str, **context: object) -> str:
    html = _templates().get_template(template).render(site=site, token=partial(token, site.slug), **context)
    return disguise_page(site, html)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(items=_items, lines=_lines, is_wide=_is_wide, branches=branches)
    templates.globals["today"] = COMPETITION_DAY
    return templates


def _items(fields: Sequence[Field]) -> list[Item]:
    return [list(item) for _, item in groupby(fields, lambda field: field.caption or field.id)]


def _is_wide(item: Item) -> bool:
    return item[0].kind.is_row


def _lines(items: Sequence[Item], columns: int) -> list[list[Item]]:
    """Deal the items into the rows of a table."""
    lines: list[list[Item]] = []
    for item in items:
        if not lines or len(lines[-1]) == columns or _is_wide(item) or _is_wide(lines[-1][0]):
            lines.append([])
        lines[-1].append(item)
    return lines
