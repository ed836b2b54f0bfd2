"""The commands whose work follows their input. Each function writes inputs, and yields commands on them."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.scoring import empty_problem, small_pairs, write_files, write_huge, write_tables
from leitai.examples import build_example
from leitai.newsroom.example import made_up_corpus
from leitai.webnav.build import build
from tests.judge.making import COPY, make_problem, make_zip
from tests.judge.test_codabench import make_bundle

Commands = Iterator[tuple[str, Sequence[object]]]
FILES = 300
SMALL_FILE_BYTES = 20_000


def judging(problem: Path, entry: str = "entry") -> Sequence[object]:
    return "judge", problem, problem / entry


def arrays(folder: Path, scale: int) -> Commands:
    for number, (metric, pair) in enumerate(small_pairs().items()):
        name = metric.replace('"', "").strip("{ }").removeprefix("name = ")
        write_files(pair, problem := empty_problem(folder / f"files-{number}", metric), scale, FILES)
        yield f"judge {name}: 300 files", judging(problem)
        if "detection" not in metric and "pooled" not in metric:
            write_huge(pair, 0.02, problem := empty_problem(folder / f"pair-{number}", metric), scale)
            yield f"judge {name}: a pair of 20 MB", judging(problem)
            shutil.rmtree(problem)


def boxes(folder: Path, scale: int) -> Commands:
    """One crowded picture, where each guess could be compared with each true box."""
    problem, random = empty_problem(folder / "crowd", '"detection"'), np.random.default_rng(0)
    corners = random.uniform(0, 1000 * scale**0.5, (1, 2_000 * scale, 2))
    answer = np.concatenate([corners, corners + random.uniform(10, 30, corners.shape)], axis=2)
    guesses = answer + random.normal(0, 2, answer.shape)
    np.save(problem / "test/input/0.npy", 0)
    np.save(problem / "test/output/0.npy", answer)
    np.save(problem / "entry/0.npy", np.concatenate([guesses, random.random((*answer.shape[:2], 1))], axis=2))
    yield "judge detection: 2,000 boxes of one class in one file", judging(problem)


def tables(folder: Path, scale: int) -> Commands:
    for metric in ("accuracy", "macro-f1", "auc", "rmse"):
        problem = empty_problem(folder / metric, f'"{metric}"')
        write_tables(metric in ("auc", "rmse"), problem, 0.07 * scale)
        yield f"judge {metric}: 70,000 rows", judging(problem)


def scripts(folder: Path, scale: int) -> Commands:
    problem = make_problem(folder / "copy", files=FILES * scale)
    weights = {f"model/{number}": os.urandom(SMALL_FILE_BYTES) for number in range(FILES * scale)}
    (problem / "solutions").mkdir()
    entry = make_zip(problem / "solutions/copy.zip", {"start.sh": COPY, **weights})
    yield "judge script: 300 cases, an entry of 300 files", ("judge", problem, entry)
    yield "problem check: the same", ("problem", "check", problem)
    data = {path.relative_to(problem).as_posix(): path.read_bytes() for path in problem.glob("test/*/*")}
    importing = "problem", "import", make_zip(folder / "maltium.zip", data), folder / "maltium"
    yield "problem import: Maltium, 300 cases", (*importing, "--metric", "classification")
    own = make_problem(folder / "own", metric='"script"', files=FILES * scale)
    (own / "scorer").mkdir()
    (own / "scorer/score.py").write_text(
        "def score(answers, predictions):\n"
        "    return [float(a.read_bytes() == (predictions / a.name).read_bytes()) for a in answers.iterdir()]"
    )
    yield "judge script, with a scorer of its own: 300 cases", ("judge", own, entry)
    bundle = make_bundle(folder, **{f"small/reference/{name}": content for name, content in weights.items()})
    yield (
        "problem import: Codabench, 300 files",
        ("problem", "import", bundle, folder / "cup", "--package", "numpy"),
    )
    answer = make_zip(folder / "answer.zip", {"y.txt": "42", **weights})
    yield "judge codabench: 300 files", ("judge", folder / "cup/task-1", answer)


def _with_setting(problem: Path, key: str, value: int) -> Path:
    lines = (problem / "problem.toml").read_text(encoding="utf-8").splitlines()
    changed = (f"{key} = {value}" if line.startswith(f"{key} = ") else line for line in lines)
    (problem / "problem.toml").write_text("\n".join(changed), encoding="utf-8")
    return problem


def episodes(folder: Path, scale: int) -> Commands:
    rover = _with_setting(build_example("rover", folder / "rover", seed=0), "count", 5 * scale)
    yield "judge episodes: 5 of the rover", judging(rover, "solutions/starter")


def newsroom(folder: Path, scale: int) -> Commands:
    (folder / "news.csv").write_bytes(made_up_corpus(seed=scale, headlines_per_topic=750 * scale))
    topics = "--old", "travel,sport", "--new", "business,science"
    yield (
        "newsroom build: 3,000 articles",
        ("newsroom", "build", folder / "news.csv", folder / "task", *topics),
    )
    yield "judge functions: the reference on that task", judging(folder / "task", "solutions/reference")


def webnav(folder: Path, scale: int) -> Commands:
    build(cup := folder / "cup", seed=scale)
    labels = json.loads((cup / "b/test/output/labels.json").read_bytes())
    copies = [site | {"page_source": f"{site['page_source']}{n}"} for n in range(scale) for site in labels]
    (scored := folder / "submission.json").write_text(json.dumps(copies))
    yield "webnav score: 1,000 instructions", ("webnav", "score", scored, scored)
    board = json.loads((cup / "instruction_testB_with_node.json").read_bytes())
    part = [site | {"instruction": site["instruction"][: 5 * scale]} for site in board[:4]]
    (folder / "board.json").write_text(json.dumps(part))
    yield (
        "webnav predict: 20 instructions",
        ("webnav", "predict", folder / "board.json", "-o", folder / "p.json"),
    )


def hoops(folder: Path, scale: int) -> Commands:
    short, recordings = ("--seconds", 30, "--seed", 0), folder / "recordings"
    yield "hoops match: a game of 30 s", ("hoops", "match", "ppo", "bc", "--games", scale, *short)
    yield (
        "hoops ladder: 2 games of 30 s",
        ("hoops", "ladder", "ppo", "bc", "random", "--games", 2 * scale, *short),
    )
    yield "hoops likeness: 6 games of a built-in agent", ("hoops", "likeness", "bc", "--games", 6 * scale)
    yield "hoops demonstrate: a game", ("hoops", "demonstrate", recordings, "--games", scale)
    yield "hoops likeness: its recordings", ("hoops", "likeness", recordings)
    yield "hoops reference: the same", ("hoops", "reference", recordings, "-o", folder / "reference.json")
    problem = build_example("basketball", folder / "basketball", seed=0)
    _with_setting(problem, "games", scale)
    yield "judge match: a game", judging(problem, "solutions/starter")


LOCAL = (arrays, boxes, tables, scripts, episodes, newsroom, webnav, hoops)


def administration(folder: Path, scale: int) -> Commands:
    """On the filled site. The problem has 300 cases and 20 MB of downloads."""
    problem = make_problem(folder / "bulk", files=FILES * scale)
    (problem / "public").mkdir()
    (problem / "public/train.bin").write_bytes(os.urandom(20_000_000 * scale))
    contest = 'title = "Bulk"\n[[phase]]\nname = "A"\nproblems = ["parity"]\nstart = 2020-01-01T00:00:00\n'
    (folder / "bulky.toml").write_text(contest)
    yield "admin add-user", ("admin", "add-user", "newcomer")
    yield "admin add-problem: 300 cases, 20 MB of downloads", ("admin", "add-problem", problem)
    yield "admin update-problem: the same", ("admin", "update-problem", problem)
    yield (
        "admin add-contest: on a problem that 500 users have tried",
        ("admin", "add-contest", folder / "bulky.toml"),
    )
    yield "backup", ("backup", folder / "backup.zip")


def client(folder: Path, scale: int) -> Commands:
    """Against the same site, served. Only the client's own work is counted."""
    (entry := folder / "entry").mkdir()
    (entry / "start.sh").write_text(COPY)
    (entry / "model.bin").write_bytes(os.urandom(10_000_000 * scale))
    yield "submit: a folder of 10 MB", ("submit", "bulk", entry, "--no-wait")
    yield "download: 20 MB", ("download", "bulk", "-o", folder / "download")
    for arguments in (["problems"], ["submissions"], ["board", "parity"], ["board", "--contest", "cup"]):
        yield " ".join(arguments), arguments
