"""Puts a problem together from its files under `problems/` and the data that was generated for it."""

import csv
import runpy
import shutil
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from leitai.judge.problem import store_seed

PROBLEMS = Path(__file__).with_name("problems")
SAMPLE_FILES = 10
SAMPLE_ROWS = 100

Case = tuple[NDArray[Any], NDArray[Any]]  # an input and its answer


def _copy_sources(name: str, folder: Path, seed: int) -> None:
    shutil.copytree(
        PROBLEMS / name,
        folder,
        dirs_exist_ok=True,
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copyfile,
    )
    (folder / "public").mkdir()
    store_seed(folder, seed)


def _run(script: Path, folder: Path) -> None:
    """Call a solution's `main(data, out)`, as an entrant would by running it beside the downloads."""
    # On a busy machine, the threads of BLAS wait for each other for seconds.
    with threadpool_limits(1):
        runpy.run_path(str(script))["main"](folder / "public", script.parent)


def _solutions(folder: Path) -> list[Path]:
    return [path for path in (folder / "solutions").iterdir() if path.is_dir()]


def _write_cases(dataset: Path, cases: Sequence[Case]) -> None:
    for side, name in enumerate(("input", "output")):
        (dataset / name).mkdir(parents=True)
        for number, case in enumerate(cases, 1):
            np.save(dataset / name / f"{number:04}.npy", case[side])


def assemble_script_problem(name: str, folder: Path, seed: int, cases: Sequence[Case], tests: int) -> None:
    """The first `tests` cases are hidden, a few are samples, and the rest are for training."""
    _copy_sources(name, folder, seed)
    _write_cases(folder / "test", cases[:tests])
    _write_cases(folder / "samples", cases[tests : tests + SAMPLE_FILES])
    inputs, answers = map(np.stack, zip(*cases[tests + SAMPLE_FILES :], strict=True))
    np.savez_compressed(folder / "public/train.npz", inputs=inputs, answers=answers)
    for solution in _solutions(folder):
        shutil.copyfile(PROBLEMS / "start.sh", solution / "start.sh")
        if (solution / "train.py").exists():
            _run(solution / "train.py", folder)
        elif "train.npz" in (solution / "main.py").read_text(encoding="utf-8"):
            shutil.copyfile(folder / "public/train.npz", solution / "train.npz")
    with zipfile.ZipFile(folder / "public/starter.zip", "w", strict_timestamps=False) as kit:
        for file in sorted((folder / "solutions/starter").iterdir()):
            kit.write(file, file.name)


def _write_table(path: Path, columns: Mapping[str, NDArray[Any]], rows: slice) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(zip(*(column[rows].tolist() for column in columns.values()), strict=True))


def assemble_table_problem(
    name: str, folder: Path, seed: int, columns: Mapping[str, NDArray[Any]], tests: int
) -> None:
    """The last column is the answer. public/test.csv starts with the samples, so one upload suits both."""
    _copy_sources(name, folder, seed)
    *features, target = columns
    ids = {"id": np.arange(1, len(columns[target]) + 1)}
    questions = ids | {feature: columns[feature] for feature in features}
    answers = ids | {target: columns[target]}
    asked = SAMPLE_ROWS + tests
    for dataset, rows in (("samples", slice(SAMPLE_ROWS)), ("test", slice(SAMPLE_ROWS, asked))):
        _write_table(folder / dataset / "input/test.csv", questions, rows)
        _write_table(folder / dataset / "output/answers.csv", answers, rows)
    _write_table(folder / "public/test.csv", questions, slice(asked))
    _write_table(folder / "public/train.csv", questions | answers, slice(asked, None))
    for solution in _solutions(folder):
        _run(solution / "solve.py", folder)
    shutil.copyfile(folder / "solutions/starter/solve.py", folder / "public/starter.py")
    shutil.copyfile(folder / "solutions/starter/submission.csv", folder / "public/sample_submission.csv")
