"""Answer the competition's A-board and B-board input."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from leitai.webnav.controls import Plan
from leitai.webnav.formats import BoardA, BoardB, Label, NodeType, SiteLabels, SlottedInstruction
from leitai.webnav.planner.habits.demonstrations import USUAL_SEARCH
from leitai.webnav.planner.habits.entries import OPTION_TYPES, operations_of
from leitai.webnav.planner.habits.forms import controls_of
from leitai.webnav.planner.habits.guessing import SEARCH, guess_node, guess_slot_node
from leitai.webnav.planner.habits.model import Entry, Node, Site
from leitai.webnav.planner.habits.unspoken import implied
from leitai.webnav.planner.learned import FormPlanner, LearnedPlanner
from leitai.webnav.planner.names import plain


def answer(board: BoardA | BoardB, planner: LearnedPlanner, today: date) -> SiteLabels:
    if isinstance(board, BoardA):
        site = planner.model.site_for({key for item in board.instructions for key in item.slots}, board.site)
        return SiteLabels(board.site, tuple(_from_slots(item, site) for item in board.instructions))
    names = {board.node_map.get(name, name): name for name in board.node_names if name}
    site = planner.model.site_for(names, board.site)
    known = site.nodes if site else ()
    new = [key for key in names if all(key != node.key for node in known)]
    nodes = [
        *known,
        *(guess_node(key, names[key], board.instructions, known, planner.knowledge.general) for key in new),
    ]
    return SiteLabels(board.site, tuple(label_instructions(board.instructions, nodes, site, planner, today)))


def label_instructions(
    instructions: Iterable[str],
    nodes: Sequence[Node],
    site: Site | None,
    planner: LearnedPlanner,
    today: date,
    *,
    complete: bool = False,
) -> Iterator[Label]:
    """Label instructions on some nodes. `complete` says that the nodes list all their options."""
    form = FormPlanner(controls_of(nodes, complete=complete), planner, site)
    by_key = {node.key: node for node in nodes}
    search, rules = (site.search, site.rules) if site else (_search(by_key), ())
    for instruction in instructions:
        entries = _entries(form.plan(instruction, today, stray=False), by_key)
        yield _label(instruction, search, [*entries, *implied(rules, entries)], by_key)


def _entries(plan: Plan, nodes: dict[str, Node]) -> list[Entry]:
    return [
        Entry(step.control.id, nodes[step.control.id].spelling.write(step.text), path)
        for step in plan.steps
        if step.checked
        for path in step.options or [()]
    ]


def _label(instruction: str, search: str, entries: Sequence[Entry], nodes: dict[str, Node]) -> Label:
    nodes = nodes | {search: Node(key=search, type=NodeType.BUTTON)}
    return Label(instruction, operations_of([Entry(search), *entries], nodes))


def _search(keys: Iterable[str]) -> str:
    """The name that is a word for searching, or else the shortest that ends in one."""
    found = [key for key in keys if SEARCH.search(plain(key))]
    return min(found, key=len, default=USUAL_SEARCH)


def _from_slots(item: SlottedInstruction, site: Site | None) -> Label:
    nodes = {key: guess_slot_node(key, slot, item.instruction) for key, slot in item.slots.items()}
    nodes |= {node.key: node for node in site.nodes} if site else {}
    entries = []
    for key, slot in item.slots.items():
        values = slot if isinstance(slot, list) else [slot]
        if nodes[key].type in OPTION_TYPES:
            entries += [Entry(key, path=_path_to(value, nodes[key])) for value in values]
        else:
            entries.append(Entry(key, ",".join(values)))
    buttons = [
        entry
        for entry in implied(site.rules if site else (), entries)
        if nodes[entry.key].type is NodeType.BUTTON
    ]
    return _label(item.instruction, site.search if site else _search(item.slots), [*entries, *buttons], nodes)


def _path_to(leaf: str, node: Node) -> tuple[str, ...]:
    """A slot names only the leaf of a tree, whose ancestors come from the labels."""
    paths = [path[:depth] for path in node.options for depth in range(1, len(path) + 1)]
    exact = (path for path in paths if path[-1] == leaf)
    partial = (path for path in paths if node.type is NodeType.TREE and path[-1].endswith(f"#{leaf}"))
    return next(exact, None) or next(partial, (leaf,))
