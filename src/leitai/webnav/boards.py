"""Turns generated examples into the competition's labels and its two kinds of input."""

from collections.abc import Sequence

from leitai.webnav.formats import BoardA, BoardB, SiteLabels, SlottedInstruction
from leitai.webnav.instructions import Example
from leitai.webnav.sites import Site
from leitai.webnav.sites.nodes import form_nodes


def site_labels(site: Site, examples: Sequence[Example]) -> SiteLabels:
    return SiteLabels(site.name, tuple(example.label for example in examples))


def board_a(site: Site, examples: Sequence[Example]) -> BoardA:
    return BoardA(
        site.name, tuple(SlottedInstruction(example.instruction, example.slots) for example in examples)
    )


def board_b(site: Site, examples: Sequence[Example]) -> BoardB:
    keys = {
        node.board_name: node.key
        for tab in site.views
        for nodes in form_nodes(site, tab).values()
        for node in nodes
    }
    buttons = site.buttons
    names = {*keys, *site.views, buttons.search, buttons.unfold, buttons.confirm, buttons.dismiss} - {""}
    node_map = {name: key for name, key in keys.items() if name != key}
    # Sorted, since the page's order would tell which radios belong together.
    return BoardB(
        site.name, tuple(sorted(names)), tuple(example.instruction for example in examples), node_map
    )
