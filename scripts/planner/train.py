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
PRACTISED, REVISED, SECOND_EPOCHS = 35_000, 36_000, 3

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
    halves = [work / f"half-{half}.npz" for half in range(2)]
    whole, tagger, first = work / WORDS_FILE.name, work / TAGGER_FILE.name, work / "first.onnx"
    makers = {path: partial(_write_knowledge, fold, None) for fold, path in enumerate(folds)}
    makers |= {path: partial(_write_knowledge, None, half) for half, path in enumerate(halves)}
    make_missing(makers, jobs)
    make_missing(
        {tagger: partial(_write_tagger, folds[0]), whole: partial(_write_knowledge, None, None)}, jobs
    )

    def course(name: str, shares: Mapping[str, Maker], epochs: int, starts: Sequence[Path]) -> list[Path]:
        networks = [work / f"{name}-{seed}.pickle" for seed in range(NETWORKS)]
        if not all(map(Path.exists, networks)):
            files = {work / f"{share}.pickle": maker for share, maker in shares.items()}
            make_missing(files, jobs)
            fit = partial(_write_network, [*files], epochs, starts)
            make_missing({path: partial(fit, seed) for seed, path in enumerate(networks)}, jobs)
        return networks

    shares = _shares("invented", invented, range(FIRST_EXAMPLES), folds, None)
    networks = course("first", shares, FIRST_EPOCHS, ())
    _write_committee(networks, first)
    shares = _shares("practised", practice.on_sites, range(PRACTISED), halves, tagger)
    shares |= _shares("revised", invented, range(FIRST_EXAMPLES, FIRST_EXAMPLES + REVISED), folds, tagger)
    shares["spoken"] = partial(_write_lessons, halves, tagger, partial(_spoken, first))
    _write_committee(course("second", shares, SECOND_EPOCHS, networks), NETWORK_FILE)
    shutil.copy(whole, WORDS_FILE)
    shutil.copy(tagger, TAGGER_FILE)


def _shares(
    name: str,
    exercises: Callable[[range, Sequence[Knowledge]], Iterator[Exercise]],
    seeds: range,
    folds: Sequence[Path],
    tagger: Path | None,
) -> dict[str, Maker]:
    return {
        f"{name}-{at}": partial(
            _write_lessons, folds, tagger, partial(exercises, seeds[at : at + MOST_IN_A_SHARE])
        )
        for at in range(0, len(seeds), MOST_IN_A_SHARE)
    }


def _spoken(network: Path, halves: Sequence[Knowledge]) -> Iterator[Exercise]:
    return practice.on_spoken_cases(Network(network), halves)


def make_missing(makers: Mapping[Path, Maker], jobs: int) -> None:
    Parallel(jobs, batch_size=1)(
        delayed(_make)(path, maker) for path, maker in makers.items() if not path.exists()
    )


def _make(path: Path, maker: Maker) -> None:
    unfinished = path.with_stem(f"unfinished-{path.stem}")
    maker(unfinished)
    unfinished.rename(path)


def _write_knowledge(fold: int | None, half: int | None, path: Path) -> None:
    """Leave out a `fold` of the forms and all the practice sites, or a `half` of those, or nothing."""
    forms = [form for form in all_forms() if fold_of(form) != fold]
    forms += (as_form(site) for site in practice.sites() if fold is None and practice.half_of(site) != half)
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
