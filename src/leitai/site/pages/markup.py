"""Markdown, TeX and HTML from users, turned into HTML that can do nothing but be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import nh3
from django.utils.safestring import SafeString
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES

LONGEST_FORMULA = 4000
LONGEST_HIGHLIGHTED = 20_000
# Few, because some of Pygments' other lexers can be made to take minutes.
HIGHLIGHTED = {"python", "py", "bash", "sh", "console", "json", "toml", "ini"}
# A formula that defines macros could expand without end.
MACROS = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")
CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")
HTML_TAGS = """a abbr b blockquote br code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr
    i img ins kbd li mark ol p pre q s small span strong sub summary sup table tbody td th thead tr u ul"""
MATH_TAGS = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup
    msup mtable mtd mtext mtr munder munderover"""
MATH_ATTRIBUTES = """accent columnalign display displaystyle fence form largeop linethickness mathvariant
    movablelimits notation scriptlevel separator stretchy"""
ATTRIBUTES = {
    "a": {"href", "title"},
    "abbr": {"title"},
    "img": {"src", "alt", "title", "width", "height"},
    "ol": {"start"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan"},
    **{tag: set(MATH_ATTRIBUTES.split()) for tag in MATH_TAGS.split()},
    "mspace": {"width"},
}


def _formula(tex: str, options: dict[str, Any]) -> str:
    if len(tex) <= LONGEST_FORMULA and not MACROS.search(tex):
        with suppress(Exception):  # the converter's errors share no base class
            return convert(tex, display="block" if options["display_mode"] else "inline")
    return f"<code>{escape(tex)}</code>"


def _highlighted(code: str, language: str, attributes: str) -> str:
    if language not in HIGHLIGHTED or len(code) > LONGEST_HIGHLIGHTED:
        return ""
    return highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))


_parser = MarkdownIt("commonmark", {"highlight": _highlighted}).enable(["table", "strikethrough"])
_parser.use(
    dollarmath_plugin,
    renderer=_formula,
    allow_labels=False,
    allow_space=False,
    allow_digits=False,
    double_inline=True,
)


def parse(text: str) -> list[Token]:
    return _parser.parse(text)


def descendants(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from descendants(token.children or [])


def to_html(tokens: list[Token]) -> str:
    """Not yet safe, if the text came from a user."""
    for token in tokens:
        if style := token.attrs.pop(
            "style", None
        ):  # a table's alignment: the policy forbids style attributes
            token.attrs["align"] = str(style).removeprefix("text-align:")
        _join_chinese_lines(token.children or [])
    html: str = _parser.renderer.render(tokens, _parser.options, {})
    return html


def _join_chinese_lines(words: list[Token]) -> None:
    """A browser shows a line break as a space, which Chinese does not put between its words."""
    for before, token in pairwise(words):
        if token.type == "softbreak" and CHINESE.match(before.content[-1:]):
            token.type = "text"


def pictures_in(text: str) -> set[str]:
    """The relative paths of the pictures that a text shows."""
    sources = [str(token.attrs["src"]) for token in descendants(parse(text)) if token.type == "image"]
    sources += re.findall(r"""<img\s[^<>]*?src=["']([^"'<>]+)""", text)
    return {unquote(source).removeprefix("./") for source in sources if ":" not in source}


@lru_cache(maxsize=2048)
def render_markdown(text: str, base: str = "/", *, titled: bool = False) -> SafeString:
    """Relative addresses start at `base`. `titled` drops the text's title, for a page that has its own."""
    tokens = parse(text)
    if titled and tokens and tokens[0].tag == "h1":
        tokens = tokens[3:]
    cleaned = nh3.clean(
        to_html(tokens),
        tags={*HTML_TAGS.split(), *MATH_TAGS.split()},
        attributes=ATTRIBUTES,
        allowed_classes={"span": set(STANDARD_TYPES.values())},
        attribute_filter=lambda tag, name, value: _address(name, value, base),
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow noopener noreferrer",
    )
    return SafeString(cleaned)


def _address(attribute: str, value: str, base: str) -> str | None:
    if attribute not in ("href", "src") or value.startswith("#"):
        return value
    try:
        url = urljoin(base, value.replace("\\", "/"))
        elsewhere = bool(urlsplit(url).scheme or url.startswith("//"))
    except ValueError:
        return None
    # No page loads anything from another host, which could otherwise watch who reads it.
    return None if attribute == "src" and elsewhere else url
