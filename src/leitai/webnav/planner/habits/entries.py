"""Labels as entries, and back. A label does not say which dropdown an option belongs to."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from rapidfuzz.distance import Indel

from leitai.webnav.controls import OptionPath
from leitai.webnav.formats import Label, NodeType, Operation
from leitai.webnav.planner.habits.model import Entry, Node
from leitai.webnav.planner.names import is_any

OPTION_TYPES = {NodeType.DROPDOWN: NodeType.OPTION, NodeType.TREE: NodeType.TREE_OPTION}


def entries_of(labels: Sequence[Label]) -> list[list[Entry]]:
    """The entries of each of one site's labels."""
    owners = _Owners(labels)
    return [
        [
            *(Entry(step.key, step.value) for step in label.operations if _stands_alone(step)),
            *owners.options(label),
            *_branches(label),
        ]
        for label in labels
    ]


def operations_of(entries: Iterable[Entry], nodes: Mapping[str, Node]) -> tuple[Operation, ...]:
    """Equal keys collapse into one, as in the competition's labels, where an option outlives a radio."""
    operations: dict[str, Operation] = {}
    uses: Counter[str] = Counter()
    for key, text, path in entries:
        node = nodes[key]
        uses[key] += 1
        key = node.twin if node.twin and uses[key] > 1 else key
        operations.setdefault(key, Operation.on(key, node.type, text))
        for option in path if node.type in OPTION_TYPES else ():
            operations[option] = Operation.on(option, OPTION_TYPES[node.type])
    return tuple(operations.values())


def _stands_alone(step: Operation) -> bool:
    return step.type not in OPTION_TYPES and step.type not in OPTION_TYPES.values()


def _keys(label: Label, node_type: NodeType) -> list[str]:
    return [step.key for step in label.operations if step.type is node_type]


class _Owners:
    """An option mostly follows its dropdown. It may also come first, or serve two, as 不限 does."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self._seen: Counter[str] = Counter()
        self._together: Counter[tuple[str, str]] = Counter()
        self._first: set[tuple[str, str]] = set()
        for label in labels:
            options = _keys(label, NodeType.OPTION)
            self._seen.update(options)
            self._together.update(
                (box, option) for box in _keys(label, NodeType.DROPDOWN) for option in options
            )
            self._first.update((box, run[0]) for box, run in _runs(label, NodeType.DROPDOWN).items() if run)

    def options(self, label: Label) -> list[Entry]:
        runs, options = _runs(label, NodeType.DROPDOWN), _keys(label, NodeType.OPTION)
        if not (runs and options):
            return [Entry(box) for box in runs]
        spoken_for = {run[0] for run in runs.values() if run}
        order = [step.key for step in label.operations]

        def affinity(box: str, option: str) -> float:
            return (
                2 * self._together[box, option] / self._seen[option]
                + (option in runs[box])
                + 2 * ((box, option) in self._first)
                + (order.index(option) + 1 == order.index(box))
                + Indel.normalized_similarity(box, option)
                + (5 * (not runs[box]) if is_any(option) else -(option in spoken_for))
            )

        pairs = [
            (box, run[0] if run else max(options, key=lambda option: affinity(box, option)))
            for box, run in runs.items()
        ]
        taken = {option for _, option in pairs}
        pairs += [
            (max(runs, key=lambda box: affinity(box, option)), option)
            for option in options
            if option not in taken
        ]
        return [Entry(box, path=(option,)) for box, option in pairs]


def _runs(label: Label, box_type: NodeType) -> dict[str, list[str]]:
    """For each box of a type, the options that come straight after it."""
    return {
        step.key: [
            one.key
            for one in takewhile(
                lambda one: one.type is OPTION_TYPES[box_type], label.operations[index + 1 :]
            )
        ]
        for index, step in enumerate(label.operations)
        if step.type is box_type
    }


def _branches(label: Label) -> Iterator[Entry]:
    runs = _runs(label, NodeType.TREE)
    for box, run in runs.items():
        path: OptionPath = ()
        for option in run if len(runs) > 1 else _keys(label, NodeType.TREE_OPTION):
            if path and re.search(
                f"{re.escape(path[-1])}(?:[、和及与]|或者?|以及){re.escape(option)}", label.instruction
            ):
                yield Entry(box, path=path)
                path = path[:-1]
            path += (option,)
        yield Entry(box, path=path)
