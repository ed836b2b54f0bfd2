"""Hides what the sources say about a node, as a real site's bundler does.

Templates, styles and scripts use plain class names that start with `x-`. Each site serves them, and its
fields' ids, as meaningless tokens of its own.
"""

import re
from functools import cache
from hashlib import blake2s

from leitai.webnav.sites.model import Site

_CLASS_NAME = re.compile(r"(?<![\w-])x-[a-z][a-z-]*")
# Text that came from a visitor cannot match, since its quotes are escaped.
_CLASS_ATTRIBUTE = re.compile(r'class="[^"]*"')
_COMMENT = re.compile(r"^\s*//.*\n|/\*.*?\*/", re.MULTILINE)


@cache
def token(slug: str, name: str) -> str:
    return "v" + blake2s(f"{slug}/{name}".encode(), digest_size=4).hexdigest()


def disguise_asset(site: Site, source: str) -> str:
    return _rename(site, _COMMENT.sub("", source))


def disguise_page(site: Site, html: str) -> str:
    return _CLASS_ATTRIBUTE.sub(lambda attribute: _rename(site, attribute[0]), html)


def _rename(site: Site, text: str) -> str:
    return _CLASS_NAME.sub(lambda name: token(site.slug, name[0]), text)
