"""Success on the real AIWIN instructions, on sites seen in training and on sites left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from leitai.webnav.formats import COMPETITION_DAY, BoardA, BoardB, Label, SiteLabels, read_board, read_labels
from leitai.webnav.planner import LearnedPlanner, load_planner
from leitai.webnav.planner.boards import answer, label_instructions
from leitai.webnav.planner.habits.demonstrations import Demonstrated, by_site
from leitai.webnav.planner.habits.learning import learn
from leitai.webnav.planner.habits.model import Node
from leitai.webnav.reward import succeeds

FOLDS = 3


@dataclass(frozen=True)
class RealSite:
    number: int
    labels: SiteLabels
    board_a: BoardA
    board_b: BoardB

    def demonstrated(self, labels: Sequence[Label]) -> Demonstrated:
        return by_site([replace(self.labels, labels=tuple(labels))], COMPETITION_DAY)[0]

    def fold(self, fold: int) -> tuple[list[Label], list[Label]]:
        """The labels to train on, and the ones to test."""
        labels = self.labels.labels
        return [one for index, one in enumerate(labels) if index % FOLDS != fold], list(labels[fold::FOLDS])


@dataclass(frozen=True)
class Trial:
    site: int
    fold: int
    success: bool


def read_sites(folder: Path) -> list[RealSite]:
    a = {
        board.site: board
        for board in read_board(folder / "instruction_trainset.json")
        if isinstance(board, BoardA)
    }
    b = {
        one.site: one
        for one in read_board(folder / "instruction_testB_with_node.json")
        if isinstance(one, BoardB)
    }
    sites = read_labels(folder / "label_trainset.json")
    return [RealSite(number, site, a[site.site], b[site.site]) for number, site in enumerate(sites)]


def trained(site: RealSite, labels: Sequence[Label]) -> LearnedPlanner:
    base = load_planner()
    if not labels:
        return base
    return LearnedPlanner(base.network, base.knowledge, learn([site.demonstrated(labels)], base))


def on_board_b(site: RealSite, labels: Sequence[Label], planner: LearnedPlanner) -> list[bool]:
    board = replace(site.board_b, instructions=tuple(label.instruction for label in labels))
    return list(map(succeeds, answer(board, planner, COMPETITION_DAY).labels, labels))


def seen(site: RealSite, fold: int) -> tuple[list[Trial], list[Trial]]:
    """One fold of cross-validation, on the B board and on the A board."""
    training, testing = site.fold(fold)
    planner = trained(site, training)
    slotted = replace(site.board_a, instructions=site.board_a.instructions[fold::FOLDS])
    on_a = map(succeeds, answer(slotted, planner, COMPETITION_DAY).labels, testing)
    on_b = on_board_b(site, testing, planner)
    return [Trial(site.number, fold, one) for one in on_b], [Trial(site.number, fold, one) for one in on_a]


def from_few(site: RealSite, count: int) -> list[bool]:
    """Train on a random few of two folds, and test on the last."""
    training, testing = site.fold(FOLDS - 1)
    return on_board_b(site, testing, trained(site, Random(0).sample(training, count)))


def given_controls(site: RealSite, planner: LearnedPlanner) -> list[bool]:
    """The page is not at hand, so its controls and options are those that any of its labels show."""
    labels = site.labels.labels
    nodes = site.demonstrated(labels).nodes
    names = {key: name for name, key in site.board_b.node_map.items()}
    options = {node.key: node.options for node in nodes} | {node.twin: node.options for node in nodes}
    page = [
        Node(key=node.key, type=node.type, name=names.get(node.key, ""), tab=node.tab,
             options=options[node.key], multiple=node.multiple and not node.twin)
        for node in sorted(nodes, key=lambda node: node.key.endswith("_2"))
    ]  # fmt: skip
    instructions = [label.instruction for label in labels]
    return list(
        map(
            succeeds,
            label_instructions(instructions, page, None, planner, COMPETITION_DAY, complete=True),
            labels,
        )
    )


def trials(site: RealSite, successes: Sequence[bool]) -> list[Trial]:
    return [Trial(site.number, index % FOLDS, success) for index, success in enumerate(successes)]
