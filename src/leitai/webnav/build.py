"""Builds the challenge from a seed: the competition's files, and its two boards as problems."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from leitai.judge.authoring.folders import new_folder
from leitai.judge.problem import draw_seed, store_seed
from leitai.webnav.boards import board_a, board_b, site_labels
from leitai.webnav.formats import COMPETITION_DAY, BoardA, BoardB, read_labels, write_board, write_labels
from leitai.webnav.instructions import Example, Phrasing, generate
from leitai.webnav.jsonfile import SUBMISSION_NAME
from leitai.webnav.kit import baseline
from leitai.webnav.reward import Rates, mark
from leitai.webnav.sites import Site, load_sites

TRAINING_COUNT = 120
SAMPLE_COUNT = 5
TRAINING_LABELS = "label_trainset.json"
TRAINING_SLOTS = "instruction_trainset.json"
LABELS = "labels.json"
KIT = Path(baseline.__file__).parent
DOCUMENTS = ("problem.toml", "statement.md", "statement.zh.md", "solutions/expected.toml")

Split = Mapping[str, Sequence[Example]]
"""Examples by their site's slug."""


@dataclass(frozen=True)
class Board:
    letter: str
    file: str
    count: int
    """Instructions for each site."""
    input_of: Callable[[Site, Sequence[Example]], BoardA | BoardB]

    @property
    def has_slots(self) -> bool:
        return self.input_of is board_a


A = Board("A", "instruction_testA.json", 30, board_a)
B = Board("B", "instruction_testB_with_node.json", 50, board_b)


@dataclass(frozen=True)
class Challenge:
    seed: int
    training: Split
    boards: Mapping[Board, Split]


def draw_challenge(seed: int) -> Challenge:
    training: dict[str, list[Example]] = {}
    boards: dict[Board, dict[str, list[Example]]] = {A: {}, B: {}}
    for slug, site in load_sites().items():
        training[slug] = generate(site, TRAINING_COUNT, seed)
        taken = {example.instruction for example in training[slug]}
        for board, split in boards.items():
            split[slug] = generate(site, board.count, f"{seed}/{board.letter}", Phrasing.MIXED, taken)
            taken.update(example.instruction for example in split[slug])
    return Challenge(seed, training, boards)


def build(out: Path, seed: int | None = None, *, demonstration: bool = False) -> None:
    """Write the competition's files, and the problems `a` and `b`, into a new or empty folder."""
    with new_folder(out) as draft:
        challenge = draw_challenge(draw_seed() if seed is None else abs(seed))
        _write_training(draft, challenge)
        for board in challenge.boards:
            folder = draft / board.letter.lower()
            (folder / "public").mkdir(parents=True)
            for name in (TRAINING_LABELS, TRAINING_SLOTS):
                shutil.copy(draft / name, folder / "public")
            _write_problem(folder, challenge, board, demonstration)
            shutil.copy(folder / "public" / board.file, draft)


def build_example(folder: Path, seed: int, board: Board = B) -> None:
    """Write one board as a demonstration problem. With the same seed, both have the same training data."""
    challenge = draw_challenge(seed)
    (folder / "public").mkdir(parents=True)
    _write_training(folder / "public", challenge)
    _write_problem(folder, challenge, board, demonstration=True)


def build_example_a(folder: Path, seed: int) -> None:
    build_example(folder, seed, A)


def _write_training(folder: Path, challenge: Challenge) -> None:
    sites = [(load_sites()[slug], examples) for slug, examples in challenge.training.items()]
    write_labels(folder / TRAINING_LABELS, (site_labels(*site) for site in sites))
    write_board(folder / TRAINING_SLOTS, (board_a(*site) for site in sites))


def _write_problem(folder: Path, challenge: Challenge, board: Board, demonstration: bool) -> None:
    """Complete a problem whose public/ already holds the training files."""
    samples = {slug: examples[-SAMPLE_COUNT:] for slug, examples in challenge.training.items()}
    _write_dataset(folder / "samples", board, samples)
    _write_dataset(folder / "test", board, challenge.boards[board])
    store_seed(folder, challenge.seed)
    shutil.copy(folder / "test/input" / board.file, folder / "public")
    shutil.copy(baseline.__file__, folder / "public")
    facts = {
        "board": board,
        "sites": len(challenge.training),
        "training": TRAINING_COUNT,
        "today": COMPETITION_DAY,
        "baseline": f"{_write_solutions(folder, board):.2f}",
        "demonstration": demonstration,
    }
    templates = Environment(
        loader=FileSystemLoader(KIT), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    for document in map(folder.joinpath, DOCUMENTS):
        document.write_text(templates.get_template(f"{document.name}.jinja").render(facts), encoding="utf-8")


def _write_dataset(folder: Path, board: Board, split: Split) -> None:
    sites = [(load_sites()[slug], examples) for slug, examples in split.items()]
    for side in ("input", "output"):
        (folder / side).mkdir(parents=True)
    write_board(folder / "input" / board.file, (board.input_of(*site) for site in sites))
    write_labels(folder / "output" / LABELS, (site_labels(*site) for site in sites))


def _write_solutions(folder: Path, board: Board) -> float:
    """The labels, the starter kit's entry, and the input sent back by mistake. Returns the kit's score."""
    labels, public = folder / "test/output" / LABELS, folder / "public"
    entries = {
        name: folder / "solutions" / name / SUBMISSION_NAME for name in ("answers", "baseline", "input")
    }
    for entry in entries.values():
        entry.parent.mkdir(parents=True)
    shutil.copy(labels, entries["answers"])
    shutil.copy(public / board.file, entries["input"])
    baseline.solve(public / TRAINING_LABELS, public / board.file, entries["baseline"])
    return Rates.of(mark(read_labels(entries["baseline"]), read_labels(labels))).success_rate
