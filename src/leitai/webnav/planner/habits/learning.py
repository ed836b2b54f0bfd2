"""Learn the habits of sites from their demonstrations."""

from collections.abc import Iterable, Sequence

from leitai.webnav.formats import NodeType
from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.habits import weights
from leitai.webnav.planner.habits.alignment import Alignment, entry_of, spelled
from leitai.webnav.planner.habits.demonstrations import Demonstrated, Demonstration
from leitai.webnav.planner.habits.forms import BOXES, controls_of, opposite
from leitai.webnav.planner.habits.model import Entry, Model, Node, Site
from leitai.webnav.planner.habits.unspoken import Aligned, learn_aliases, learn_rules
from leitai.webnav.planner.learned import LearnedPlanner
from leitai.webnav.planner.names import unnumbered
from leitai.webnav.planner.proposals import propose
from leitai.webnav.planner.reading import Reading

# A choice that is less like its words than this is said in other words, which an alias should learn.
_WEAKEST_SPELLING = 0.8


def learn(sites: Iterable[Demonstrated], planner: LearnedPlanner) -> Model:
    return Model(format=1, sites=tuple(_learn_site(site, planner) for site in sites))


def _learn_site(site: Demonstrated, planner: LearnedPlanner) -> Site:
    nodes, aligned = _study(site, planner)
    return Site(
        name=site.name,
        search=site.search,
        nodes=tuple(nodes),
        rules=tuple(learn_rules(aligned)),
        weights=weights.learn_weights(nodes, aligned, planner),
    )


def _study(site: Demonstrated, planner: LearnedPlanner) -> tuple[list[Node], list[Aligned]]:
    """A site's nodes with the words that are used for them, and where each demonstration says what."""
    nodes = list(site.nodes)
    aligned = _align_all(site, nodes, planner, _WEAKEST_SPELLING)
    keys = {node.key for node in nodes if node.type not in (*BOXES, NodeType.BUTTON)}
    missed = [entry for one in aligned for entry in one.missing if entry.key in keys and all(entry.path)]
    if missed:
        aliases = learn_aliases(aligned, dict.fromkeys(missed))
        nodes = [_with_aliases(node, aliases) for node in nodes]
        aligned = _align_all(site, nodes, planner, 0)
    return [weights.with_wording(node, aligned) for node in nodes], aligned


def _align_all(
    site: Demonstrated, nodes: Sequence[Node], planner: LearnedPlanner, weakest: float
) -> list[Aligned]:
    form = Form(controls_of(nodes), planner.knowledge, {node.key: node.aliases for node in nodes})
    by_key = {node.key: node for node in nodes}
    return [_align(demonstration, form, by_key, planner, weakest) for demonstration in site.demonstrations]


def _align(
    demonstration: Demonstration, form: Form, nodes: dict[str, Node], planner: LearnedPlanner, weakest: float
) -> Aligned:
    wanted = demonstration.entries
    reading = Reading(demonstration.instruction, form, demonstration.today, spelled(wanted))
    reading.mentions = [mention for mention in reading.mentions if mention.match.strength >= weakest]
    texts = {entry.key: entry.text for entry in wanted if not entry.path}

    def allowed(field: Field, start: int, end: int) -> bool:
        key = field.control.id
        said = "" if (start, end) in reading.sentence.blanks else reading.sentence.words(start, end)
        return key in texts and texts[key] == nodes[key].spelling.write(said)

    candidates = propose(reading, allowed=allowed, stray=False)
    scores = planner.network.score(reading, candidates)
    found = {
        entry_of(setting, nodes[setting.control]): (candidate.start, candidate.end)
        for candidate in Alignment(reading, candidates, wanted, nodes).best(scores).values()
        for setting in candidate.settings
    }
    return Aligned(reading.sentence, found, tuple(entry for entry in wanted if entry not in found))


def _with_aliases(node: Node, aliases: dict[Entry, list[str]]) -> Node:
    """An alias of 有… also gives one for 无…."""
    own = {
        (entry.path or (unnumbered(node.key),))[-1]: tuple(said)
        for entry, said in aliases.items()
        if entry.key == node.key
    }
    opposites = {
        opposite(text): tuple(opposite(one) for one in said if opposite(one) != one)
        for text, said in own.items()
        if opposite(text) != text
    }
    return node.model_copy(update={"aliases": opposites | own})
