"""Train the planner's shipped model on the project's own invented pages and instructions.

pip install ".[encoder]" jieba && python -m scripts.planner.train
"""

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
from scripts.planner.lessons import FOLDS, all_forms, fold_of, lessons, on_common_features
from scripts.planner.network import fit_network

NETWORKS = 2


def main(
    examples: Annotated[int, typer.Option(help="How many instructions to generate.")] = 60_000,
    epochs: Annotated[int, typer.Option(help="How often the network sees each.")] = 4,
    jobs: Annotated[int, typer.Option(help="How many processes to use.")] = 2,
) -> None:
    """The network practises on forms whose words it was not taught, since a new site's will be as strange."""
    words, vectors = taught()
    with Parallel(jobs) as parallel, TemporaryDirectory() as folder:
        partial = [Path(folder, f"{fold}.npz") for fold in range(FOLDS)]
        sources = {
            path: [form for form in all_forms() if fold_of(form) != fold] for fold, path in enumerate(partial)
        }
        sources[WORDS_FILE] = all_forms()
        parallel(delayed(learn_knowledge)(forms, words, vectors, path) for path, forms in sources.items())
        shares = parallel(delayed(lessons)(range(job, examples, jobs), partial) for job in range(jobs))
    features, made = on_common_features(shares)
    save_committee(
        features, [fit_network(features, made, epochs, seed) for seed in range(NETWORKS)], NETWORK_FILE
    )


if __name__ == "__main__":
    typer.run(main)
