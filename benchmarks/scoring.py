"""Measures the memory and time of `leitai judge` on many files, on huge files and on long tables.

    python -m benchmarks.scoring [--gigabytes 2] [--only WORD]

Each case runs at a quarter of its size and at full size, so time in proportion gives a growth of about 4,
or less where starting up counts. It needs Linux, and free space for the data.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from tests.metrics.coco import scene

TARGET_MB = 300
FILES = 10_000
ROWS = 1_000_000
LEITAI = Path(sys.executable).with_name("leitai")
# A child starts with its parent's peak of memory, so a small process stands between this one and the judge.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""
PEER = """
import sys, pandas, sklearn.metrics as m
answers, entry = (pandas.read_csv(path) for path in sys.argv[2:])
both = answers.merge(entry, on="id", validate="one_to_one")
score = {
    "accuracy": m.accuracy_score,
    "macro-f1": lambda *pair: m.f1_score(*pair, average="macro"),
    "auc": m.roc_auc_score,
    "rmse": m.root_mean_squared_error,
}[sys.argv[1].strip('"')]
print(score(both.label_x, both.label_y))
"""
POOLED_DETECTION = '{ name = "detection", pooled = true }'
POOLED_SEGMENTATION = '{ name = "segmentation", pooled = true }'

Pair = tuple[np.ndarray, np.ndarray]
Writer = Callable[[Path, float], None]  # fills a problem's folder, at this share of the full size
random = np.random.default_rng(0)


def small_pairs() -> dict[str, Pair]:
    """For each metric, an answer and a prediction that can be repeated along their first axis."""
    masks = random.integers(21, size=(2, 64, 64), dtype=np.uint8)
    signals = random.normal(size=(2, 1000)).astype(np.float32)
    call = np.array([json.dumps({"function": "echo", "args": {"text": "word " * 200}})])
    return {
        '"segmentation"': tuple(masks),
        POOLED_SEGMENTATION: tuple(masks),
        '"classification"': tuple(random.integers(10, size=(2, 100))),
        '"detection"': scene(random, 5, 8, 100),
        POOLED_DETECTION: scene(random, 5, 8, 100),
        '"language-model"': (call, call),
        '"nlp"': (random.integers(10, size=100), random.dirichlet(np.ones(10), 100)),
        '"speech"': tuple(signals),
        '"temporal"': tuple(signals),
    }


def empty_problem(folder: Path, metric: str) -> Path:
    for place in ("test/input", "test/output", "entry"):
        (folder / place).mkdir(parents=True)
    settings = f'title = "T"\nprotocol = "predictions"\npublic_fraction = 0.3\nmetric = {metric}\n'
    (folder / "problem.toml").write_text(settings)
    return folder


def write_files(pair: Pair, folder: Path, share: float, files: float = FILES) -> None:
    for place, array in (("test/input", 0), ("test/output", pair[0]), ("entry", pair[1])):
        np.save(folder / place / "0.npy", array)
        for number in range(1, round(files * share)):
            os.link(folder / place / "0.npy", folder / place / f"{number}.npy")


def write_huge(pair: Pair, gigabytes: float, folder: Path, share: float) -> None:
    """One answer and one prediction, of this size together."""
    tiles = [np.concatenate([array] * 256) for array in pair]
    count = round(gigabytes * share * 2**30 / sum(tile.nbytes for tile in tiles))
    np.save(folder / "test/input/0.npy", 0)
    for place, tile in zip(("test/output", "entry"), tiles, strict=True):
        header = np.lib.format.header_data_from_array_1_0(tile)
        with (folder / place / "0.npy").open("wb") as file:
            np.lib.format.write_array_header_1_0(
                file, header | {"shape": (count * len(tile), *tile.shape[1:])}
            )
            file.writelines([tile.tobytes()] * count)


def write_transposed(gigabytes: float, folder: Path, share: float) -> None:
    """A square answer, and a prediction as numpy.save writes a transposed array."""
    side = round((gigabytes * share * 2**30 / 8) ** 0.5)
    np.save(folder / "test/input/0.npy", 0)
    square = np.resize(random.random(1009, np.float32), (side, side))
    np.save(folder / "test/output/0.npy", square)
    np.save(folder / "entry/0.npy", square.T)


def write_tables(numbers: bool, folder: Path, share: float) -> None:
    rows = round(ROWS * share)
    guesses = random.random(rows) if numbers else random.integers(2, size=rows)
    for place, ids, values in (
        ("test/output", range(rows), random.integers(2, size=rows)),
        ("entry", random.permutation(rows).tolist(), guesses),
    ):
        lines = (f"row-{row},{value}\n" for row, value in zip(ids, values.tolist(), strict=True))
        (folder / place / "table.csv").write_text("id,label\n" + "".join(lines))


def cases(gigabytes: float) -> Iterator[tuple[str, str, Writer]]:
    pairs = small_pairs()
    for metric, pair in pairs.items():
        yield f"{FILES:,} files", metric, partial(write_files, pair)
    for metric, pair in pairs.items():
        if "detection" not in metric and "pooled" not in metric:
            yield f"{gigabytes:g} GB in one pair", metric, partial(write_huge, pair, gigabytes)
    picture = scene(random, 80, 20, 300)  # of COCO's size, with room in each class for every box
    count = gigabytes * 2**30 / sum(array.nbytes for array in picture)
    for metric in ('"detection"', POOLED_DETECTION):
        yield f"{gigabytes:g} GB in {count:,.0f} files", metric, partial(write_files, picture, files=count)
    yield f"{gigabytes:g} GB in one pair, column-major", '"temporal"', partial(write_transposed, gigabytes)
    for metric in ("accuracy", "macro-f1", "auc", "rmse"):
        yield f"{ROWS:,} rows", f'"{metric}"', partial(write_tables, metric in ("auc", "rmse"))


def measure(metric: str, write: Writer, share: float) -> tuple[float, float, str]:
    """Seconds, the peak of resident memory in MB, and for tables how a usual scoring script compares."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = empty_problem(Path(scratch), metric)
        write(folder, share)
        command = [sys.executable, "-Sc", METER, LEITAI, "judge", folder, folder / "entry", "--json"]
        start = time.perf_counter()
        run = subprocess.run(command, capture_output=True, text=True, check=True)
        seconds, comparison = time.perf_counter() - start, ""
        if share == 1 and (tables := sorted(folder.rglob("table.csv"), reverse=True)):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-c", PEER, metric, *tables], capture_output=True, check=True)
            comparison = (
                f"; pandas and scikit-learn take {(time.perf_counter() - start) / seconds:.1f}x as long"
            )
    if json.loads(run.stdout)["verdict"] != "OK":
        raise SystemExit(run.stdout)
    return seconds, int(run.stderr.split()[-1]) / 1024, comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gigabytes", type=float, default=2)
    parser.add_argument("--only", default="", help="run the cases whose line holds this word")
    options = parser.parse_args()
    print(f"{'case':60}{'time':>8}{'growth':>8}{'memory':>9}  target")
    for size, metric, write in cases(options.gigabytes):
        if options.only in (name := f"{size}, {metric}"):
            quarter = measure(metric, write, 0.25)[0]
            seconds, megabytes, comparison = measure(metric, write, 1)
            verdict = f"{TARGET_MB} MB, {'met' if megabytes < TARGET_MB else 'MISSED'}{comparison}"
            print(
                f"{name:60}{seconds:6.2f} s{seconds / quarter:7.1f}x{megabytes:6.0f} MB  {verdict}",
                flush=True,
            )


if __name__ == "__main__":
    main()
