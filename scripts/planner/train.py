"""Train the planner's shipped model on the project's own invented pages and instructions.

pip install ".[encoder]" jieba && python -m scripts.planner.train WORK
"""

import pickle
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from joblib import Parallel, delayed

from leitai.webnav.planner.encoder import WORDS_FILE
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.network import NETWORK_FILE, Network
from leitai.webnav.planner.tagger import TAGGER_FILE
from scripts.planner import practice
from scripts.planner.committee import save_committee
from scripts.planner.distil import taught
from scripts.planner.knowledge import learn_knowledge
from scripts.planner.lessons import (
    FOLDS,
    MOST_IN_A_SHARE,
    Exercise,
    all_forms,
    fold_of,
    invented,
    lessons,
    on_common_features,
)
from scripts.planner.material import thesaurus
from scripts.planner.network import fit_network
from scripts.planner.simulated import as_form
from scripts.planner.tagger import fit_tagger, save_tagger

NETWORKS = 2
TAGGER_BATCHES = 10_000
FIRST_EXAMPLES, FIRST_EPOCHS = 200_000, 4
# The second course: on the practice sites, on the first course's forms again, and on the spoken cases.
PRACTISED, REVISED, SPOKEN_REPEATS, SECOND_EPOCHS = 60_000, 30_000, 2, 3

Maker = Callable[[Path], None]
Source = Callable[[Sequence[Knowledge]], Iterator[Exercise]]


def main(
    work: Annotated[Path, typer.Argument(help="A folder for each step's result. What it holds is reused.")],
    jobs: Annotated[int, typer.Option(help="How many processes to use.")] = 2,
) -> None:
    """The networks learn on forms whose words they were not taught, since a new site's will be as strange."""
    work.mkdir(parents=True, exist_ok=True)
    taught()
    folds = [work / f"fold-{fold}.npz" for fold in range(FOLDS)]
    whole, tagger, first = work / WORDS_FILE.name, work / TAGGER_FILE.name, work / "first.onnx"
    make_missing({path: partial(_write_knowledge, fold) for fold, path in enumerate(folds)}, jobs)
    make_missing({tagger: partial(_write_tagger, folds[0]), whole: partial(_write_knowledge, None)}, jobs)

    def course(name: str, sources: Mapping[str, Source], epochs: int, starts: Sequence[Path]) -> list[Path]:
        networks = [work / f"{name}-{seed}.pickle" for seed in range(NETWORKS)]
        if not all(map(Path.exists, networks)):
            write = partial(_write_lessons, folds, tagger if starts else None)
            shares = {work / f"{share}.pickle": partial(write, source) for share, source in sources.items()}
            make_missing(shares, jobs)
            fit = partial(_write_network, [*shares], epochs, starts)
            make_missing({path: partial(fit, seed) for seed, path in enumerate(networks)}, jobs)
        return networks

    networks = course("first", _shares("invented", invented, range(FIRST_EXAMPLES)), FIRST_EPOCHS, ())
    _write_committee(networks, first)
    sources = _shares("practised", practice.on_sites, range(PRACTISED))
    sources |= _shares("revised", invented, range(FIRST_EXAMPLES, FIRST_EXAMPLES + REVISED))
    sources["spoken"] = partial(_spoken, first)
    _write_committee(course("second", sources, SECOND_EPOCHS, networks), NETWORK_FILE)
    shutil.copy(whole, WORDS_FILE)
    shutil.copy(tagger, TAGGER_FILE)


def _shares(
    name: str, exercises: Callable[[range, Sequence[Knowledge]], Iterator[Exercise]], seeds: range
) -> dict[str, Source]:
    firsts = range(0, len(seeds), MOST_IN_A_SHARE)
    return {f"{name}-{at}": partial(exercises, seeds[at : at + MOST_IN_A_SHARE]) for at in firsts}


def _spoken(network: Path, folds: Sequence[Knowledge]) -> Iterator[Exercise]:
    return practice.on_spoken_cases(Network(network), folds, SPOKEN_REPEATS)


def make_missing(makers: Mapping[Path, Maker], jobs: int) -> None:
    Parallel(jobs, batch_size=1)(
        delayed(_make)(path, maker) for path, maker in makers.items() if not path.exists()
    )


def _make(path: Path, maker: Maker) -> None:
    unfinished = path.with_stem(f"unfinished-{path.stem}")
    maker(unfinished)
    unfinished.rename(path)


def _write_knowledge(left_out: int | None, path: Path) -> None:
    forms = [form for form in all_forms() if fold_of(form) != left_out]
    forms += map(as_form, practice.sites() if left_out is None else ())
    learn_knowledge(forms, thesaurus(), *taught(), path)


def _write_tagger(knowledge: Path, path: Path) -> None:
    save_tagger(fit_tagger(*taught(), Knowledge.load(knowledge, None).general, TAGGER_BATCHES), path)


def _write_lessons(folds: Sequence[Path], tagger: Path | None, source: Source, path: Path) -> None:
    path.write_bytes(pickle.dumps(lessons(source([Knowledge.load(fold, tagger) for fold in folds]))))


def _write_network(
    shares: Sequence[Path], epochs: int, starts: Sequence[Path], seed: int, path: Path
) -> None:
    known, start = pickle.loads(starts[seed].read_bytes()) if starts else ((), None)
    features, made = on_common_features([pickle.loads(share.read_bytes()) for share in shares], known)
    path.write_bytes(pickle.dumps((features, fit_network(features, made, epochs, seed, start))))


def _write_committee(networks: Sequence[Path], path: Path) -> None:
    fitted = [pickle.loads(network.read_bytes()) for network in networks]
    save_committee(fitted[0][0], [model for _, model in fitted], path)


if __name__ == "__main__":
    typer.run(main)
