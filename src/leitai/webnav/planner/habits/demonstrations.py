"""Labels and recordings, gathered by site."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import mode

from leitai.errors import LeitaiError
from leitai.webnav.formats import Label, NodeType, SiteLabels
from leitai.webnav.planner.habits.entries import entries_of
from leitai.webnav.planner.habits.model import Entry, Node
from leitai.webnav.planner.habits.nodes import nodes_of, twins

USUAL_SEARCH = "查询"


@dataclass(frozen=True)
class Demonstration:
    instruction: str
    today: date
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Demonstrated:
    """One site, with what can be read from its labels as they stand."""

    name: str
    search: str
    nodes: tuple[Node, ...]
    demonstrations: tuple[Demonstration, ...]


def by_site(sites: Iterable[SiteLabels], today: date) -> list[Demonstrated]:
    """`today` is for labels that carry no date of their own."""
    dated: dict[str, list[tuple[Label, date]]] = {}
    for site in sites:
        for label in site.labels:
            if label.instruction.strip() and label.operations:
                dated.setdefault(site.site, []).append((label, site.today or today))
    if not dated:
        raise LeitaiError("The labels hold no instruction with operations, so there is nothing to learn.")
    return [_demonstrated(name, own) for name, own in dated.items()]


def _demonstrated(name: str, dated: list[tuple[Label, date]]) -> Demonstrated:
    labels = [label for label, _ in dated]
    entries = entries_of(labels)
    firsts = twins(entries)
    seconds = {first: second for second, first in firsts.items()}
    entries = [[one._replace(key=firsts.get(one.key, one.key)) for one in own] for own in entries]
    nodes = (
        node.model_copy(update={"twin": seconds.get(node.key, "")}) for node in nodes_of(labels, entries)
    )
    buttons = [[step.key for step in label.operations if step.type is NodeType.BUTTON] for label in labels]
    search = mode([own[0] for own in buttons if own] or [USUAL_SEARCH])
    pairs = zip(dated, entries, strict=True)
    demonstrations = (Demonstration(label.instruction, day, tuple(own)) for (label, day), own in pairs)
    return Demonstrated(name, search, tuple(nodes), tuple(demonstrations))
