"""Loads the sites from their data files."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from leitai.errors import LeitaiError
from leitai.webnav.sites.model import Choice, Site

DATA = Path(__file__).with_name("data")

_Options = list[str] | dict[str, list[str]]
"""A flat list, or lists under their ancestors, which are written `branch>twig`."""


@cache
def load_sites(folder: Path = DATA / "sites") -> Mapping[str, Site]:
    """Every site in a folder, by its slug. The challenge's twenty are the default."""
    shared = read_data(DATA / "options.toml")
    return {path.stem: _site(path, shared) for path in sorted(folder.glob("*.toml"))}


def find_site(name: str) -> Site:
    """The site with this slug or this `page_source`."""
    sites = load_sites()
    for site in sites.values():
        if name in (site.slug, site.name):
            return site
    raise LeitaiError(f"There is no simulated site called {name}. Choose one of: {', '.join(sites)}.")


def read_data(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _site(path: Path, shared: Mapping[str, _Options]) -> Site:
    data = read_data(path)
    for field in data["fields"]:
        options = field.get("options", [])
        field["options"] = _choices(shared[options] if isinstance(options, str) else options)
    return Site(slug=path.stem, **data)


def _choices(options: _Options) -> list[Choice]:
    if isinstance(options, list):
        return [_choice(entry, ()) for entry in options]
    return [_choice(entry, tuple(path.split(">"))) for path, entries in options.items() for entry in entries]


def _choice(entry: str, ancestors: tuple[str, ...]) -> Choice:
    text, *rewordings = entry.split("|")
    return Choice(text=text, ancestors=ancestors, rewordings=tuple(rewordings))
