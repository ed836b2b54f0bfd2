"""Train the planner's shipped model on the project's own invented pages and instructions.

pip install ".[encoder]" jieba && python -m scripts.planner.train WORK
"""

import pickle
import shutil
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from joblib import Parallel, delayed

from leitai.webnav.planner.encoder import WORDS_FILE
from leitai.webnav.planner.network import NETWORK_FILE
from scripts.planner.committee import save_committee
from scripts.planner.distil import taught
from scripts.planner.knowledge import learn_knowledge
from scripts.planner.lessons import FOLDS, MOST_IN_A_SHARE, all_forms, fold_of, lessons, on_common_features
from scripts.planner.material import thesaurus
from scripts.planner.network import fit_network

NETWORKS = 2

Maker = Callable[[Path], None]


def main(
    work: Annotated[Path, typer.Argument(help="A folder for each step's result. What it holds is reused.")],
    examples: Annotated[int, typer.Option(help="How many instructions to generate.")] = 200_000,
    epochs: Annotated[int, typer.Option(help="How often a network sees each.")] = 4,
    jobs: Annotated[int, typer.Option(help="How many processes to use.")] = 2,
) -> None:
    """The network practises on forms whose words it was not taught, since a new site's will be as strange."""
    work.mkdir(parents=True, exist_ok=True)
    taught()
    whole = work / WORDS_FILE.name
    folds = {work / f"fold-{fold}.npz": partial(_write_knowledge, fold) for fold in range(FOLDS)}
    shares = {
        work / f"lessons-{first}.pickle": partial(
            _write_lessons, range(examples)[first : first + MOST_IN_A_SHARE], [*folds]
        )
        for first in range(0, examples, MOST_IN_A_SHARE)
    }
    networks = {
        work / f"network-{seed}.pickle": partial(_write_network, [*shares], epochs, seed)
        for seed in range(NETWORKS)
    }
    for step in (folds, {whole: partial(_write_knowledge, None), **shares}, networks):
        make_missing(step, jobs)
    fitted = [pickle.loads(path.read_bytes()) for path in networks]
    save_committee(fitted[0][0], [model for _, model in fitted], NETWORK_FILE)
    shutil.copy(whole, WORDS_FILE)


def make_missing(makers: Mapping[Path, Maker], jobs: int) -> None:
    Parallel(jobs, batch_size=1)(
        delayed(_make)(path, maker) for path, maker in makers.items() if not path.exists()
    )


def _make(path: Path, maker: Maker) -> None:
    unfinished = path.with_stem(f"unfinished-{path.stem}")
    maker(unfinished)
    unfinished.rename(path)


def _write_knowledge(left_out: int | None, path: Path) -> None:
    learn_knowledge([form for form in all_forms() if fold_of(form) != left_out], thesaurus(), *taught(), path)


def _write_lessons(seeds: range, folds: Sequence[Path], path: Path) -> None:
    path.write_bytes(pickle.dumps(lessons(seeds, folds)))


def _write_network(shares: Sequence[Path], epochs: int, seed: int, path: Path) -> None:
    features, made = on_common_features([pickle.loads(share.read_bytes()) for share in shares])
    path.write_bytes(pickle.dumps((features, fit_network(features, made, epochs, seed))))


if __name__ == "__main__":
    typer.run(main)
