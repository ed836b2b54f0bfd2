"""The help pages, which are the files of docs/."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

from django.utils.safestring import SafeString

from leitai.site.pages.markup import descendants, parse, to_html

FRONT_PAGE = "entrants"
# The pages that come first, in this order. The rest follow by name.
LEADING = (FRONT_PAGE, "api", "authors", "problems", "judge", "site", "contests")


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    html: SafeString
    translated: bool


def folder() -> Path:
    """A wheel carries docs/ inside the package. In a checkout it lies beside src/."""
    package = Path(str(files("leitai")))
    return package / "docs" if (package / "docs").is_dir() else package.parents[1] / "docs"


@cache
def chapters(chinese: bool) -> dict[str, Chapter]:
    names = {path.stem for path in folder().glob("*.md") if "." not in path.stem}
    ordered = [name for name in LEADING if name in names] + sorted(names.difference(LEADING))
    return {name: _chapter(name, chinese) for name in ordered}


def _chapter(name: str, chinese: bool) -> Chapter:
    translation = folder() / f"{name}.zh.md"
    translated = chinese and translation.exists()
    tokens = parse((translation if translated else folder() / f"{name}.md").read_text(encoding="utf-8"))
    for heading, words in pairwise(tokens):
        if heading.type == "heading_open":
            heading.attrs["id"] = re.sub(r"[^\w -]", "", words.content.lower()).replace(" ", "-")
    for token in descendants(tokens):
        for attribute in {"href", "src"} & token.attrs.keys():
            token.attrs[attribute] = _address(str(token.attrs[attribute]))
    title = tokens[1].content.replace("`", "") if tokens and tokens[0].tag == "h1" else name
    return Chapter(name, title, SafeString(to_html(tokens)), translated)


def _address(link: str) -> str:
    if page := re.fullmatch(r"([\w-]+)(\.zh)?\.md(#.*)?", link):
        return f"/help/{page[1]}/{'?zh' if page[2] else ''}{page[3] or ''}"
    return f"/help/{link}" if link.startswith("images/") else link
