"""Train the planner's shipped model on the project's own invented pages and instructions.

pip install ".[encoder]" jieba && python -m scripts.planner.train
"""

import pickle
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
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
from scripts.planner.network import Model, fit_network

NETWORKS = 2


def main(
    examples: Annotated[int, typer.Option(help="How many instructions to generate.")] = 200_000,
    epochs: Annotated[int, typer.Option(help="How often a network sees each.")] = 4,
    jobs: Annotated[int, typer.Option(help="How many processes to use.")] = 2,
) -> None:
    """The network practises on forms whose words it was not taught, since a new site's will be as strange."""
    words, vectors = taught()
    with Parallel(jobs, batch_size=1) as parallel, TemporaryDirectory() as folder:
        partial = [Path(folder, f"{fold}.npz") for fold in range(FOLDS)]
        sources = {
            path: [form for form in all_forms() if fold_of(form) != fold] for fold, path in enumerate(partial)
        }
        sources[WORDS_FILE] = all_forms()
        parallel(
            delayed(learn_knowledge)(forms, thesaurus(), words, vectors, path)
            for path, forms in sources.items()
        )
        shares = {
            Path(folder, f"{first}.lessons"): range(examples)[first : first + MOST_IN_A_SHARE]
            for first in range(0, examples, MOST_IN_A_SHARE)
        }
        parallel(delayed(_write_lessons)(seeds, partial, path) for path, seeds in shares.items())
        fitted = parallel(delayed(_fit)([*shares], epochs, seed) for seed in range(NETWORKS))
    save_committee(fitted[0][0], [model for _, model in fitted], NETWORK_FILE)


def _write_lessons(seeds: range, folds: Sequence[Path], path: Path) -> None:
    path.write_bytes(pickle.dumps(lessons(seeds, folds)))


def _fit(shares: Sequence[Path], epochs: int, seed: int) -> tuple[list[str], Model]:
    features, made = on_common_features([pickle.loads(path.read_bytes()) for path in shares])
    return features, fit_network(features, made, epochs, seed)


if __name__ == "__main__":
    typer.run(main)
