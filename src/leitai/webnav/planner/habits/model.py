"""The file that `train` writes: plain JSON, which holds nothing that could run."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from leitai.errors import LeitaiError
from leitai.webnav.controls import OptionPath
from leitai.webnav.formats import NodeType
from leitai.webnav.planner.habits.spelling import Spelling

# A page is a known site when it shows this share of that site's nodes, or the site knows this share of its.
_SAME_SITE = 0.7
_FEWEST_SHARED = 0.3


class Entry(NamedTuple):
    """What a label asks of one node: a text, an option, or with neither a click."""

    key: str
    text: str = ""
    path: OptionPath = ()


class Node(BaseModel, frozen=True):
    key: str
    type: NodeType
    name: str = ""
    """What B-board input calls it, where that is not its key."""
    tab: bool = False
    """A button that instructions name."""
    multiple: bool = False
    twin: str = ""
    """A second dropdown with the same options, which takes a second value."""
    options: tuple[OptionPath, ...] = ()
    texts: tuple[str, ...] = ()
    """Folded words that instructions used for its values."""
    edges: tuple[str, ...] = ()
    """Ends of words that were no part of its values, such as the 区 of 杨浦区."""
    aliases: dict[str, tuple[str, ...]] = {}
    spelling: Spelling = Spelling()


class Rule(BaseModel, frozen=True):
    """An entry that comes unasked: always, with any value of a node, or with one value."""

    then: Entry
    key: str = ""
    path: OptionPath = ()


class Site(BaseModel, frozen=True):
    name: str
    search: str
    nodes: tuple[Node, ...]
    rules: tuple[Rule, ...] = ()
    weights: dict[str, float] = {}
    """What each feature adds to the shipped scorer's scores on this site."""


class Model(BaseModel, frozen=True):
    format: Literal[1]
    sites: tuple[Site, ...] = ()

    def site_for(self, keys: Iterable[str], name: str = "") -> Site | None:
        """The site of that name, or else the one whose nodes are most like the given ones."""
        offered = set(keys)

        def likeness(site: Site) -> tuple[bool, float]:
            known = {node.key for node in site.nodes if node.type is not NodeType.BUTTON}
            shared = len(known & offered)
            fewer, more = sorted(shared / max(len(own), 1) for own in (known, offered))
            return site.name == name, fewer if more >= _SAME_SITE and fewer >= _FEWEST_SHARED else 0

        best = max(self.sites, key=likeness, default=None)
        return best if best and any(likeness(best)) else None

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self.model_dump_json(), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Model":
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError:
            raise LeitaiError(
                f"{path.name} is not a model that this version reads. Make one with leitai webnav train."
            ) from None
