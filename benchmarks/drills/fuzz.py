"""Feeds mutated files to the archive, array, table and label readers, with time and memory capped.

python -m benchmarks.drills.fuzz [SECONDS_EACH]

A submission, whatever it holds, must end as OK, FE or OE. A file of labels must be read, or refused by name.
"""

import faulthandler
import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.drills.stage import require
from leitai.errors import LeitaiError
from leitai.judge import UploadLimits, Verdict, judge
from leitai.judge.archive import pack
from leitai.judge.authoring.scaffold import CSV_METRICS, PREDICTIONS, new_problem
from leitai.webnav.formats import read_labels

MEMORY_BYTES = 2 * 2**30
CASE_SECONDS = 20
LABELS = (
    '[{"page_source": "站", "instruction_detail": [{"instruction": "查年报", "key-value": '
    '{"查询": {"dom_type": "按钮", "value": "", "action": "点击"}}}]}]'
)
TOKENS = [
    b"\xff\xff\xff\x7f",
    b"\0\0\0\0",
    b"9" * 20,
    b"-1",
    b"1e999",
    b"nan",
    b"|O",
    b"<U9",
    b">c16",
    b"[" * 3000,
]
TOKENS += [
    b'"',
    b",",
    b";",
    b"\n",
    b"\r",
    b"null",
    b"{}",
    b"\\ud800",
    b"../",
    b"(0,)",
    b"True",
    b"<M8",
    b"|V4",
]

Reader = Callable[[Path], str]


def mutated(data: bytes, dice: random.Random) -> bytes:
    for _ in range(dice.choice((1, 1, 2, 4))):
        start = dice.randrange(len(data) + 1)
        patch = dice.choice(
            (dice.randbytes(1), dice.choice(TOKENS), data[dice.randrange(start + 1) : start], b"")
        )
        data = data[:start] + patch + data[start + dice.choice((0, len(patch), len(patch), 1, 8)) :]
    return data


def judging(problem: Path) -> Reader:
    def read(file: Path) -> str:
        result = judge(problem, file)
        assert result.verdict in (Verdict.OK, Verdict.FE, Verdict.OE), f"{result.message}\n{result.log}"
        return result.verdict

    return read


def reading_labels(file: Path) -> str:
    try:
        read_labels(file)
    except LeitaiError:
        return "refused"
    return "read"


def targets(home: Path) -> Iterator[tuple[str, Path, Reader]]:
    for metric in sorted({*PREDICTIONS, *CSV_METRICS} - {"script"}):
        problem = home / metric
        new_problem(problem, metric)
        settings = problem / "problem.toml"
        settings.write_text(settings.read_text().replace('"script"', '"predictions"'))
        sound = "solutions/baseline/submission.csv" if metric in CSV_METRICS else "test/input/0001.npy"
        yield metric, problem / sound, judging(problem)
    pack(home / "speech/test/input", home / "entry.zip", UploadLimits(1, 1, 10))
    yield "archive", home / "entry.zip", judging(home / "speech")
    (home / "labels.json").write_text(LABELS, encoding="utf-8")
    yield "labels", home / "labels.json", reading_labels


def main(seconds: float) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    with TemporaryDirectory() as home:
        (cases := Path(home, "cases")).mkdir()
        for name, sound, read in targets(Path(home)):
            dice, outcomes, case = random.Random(0), Counter[str](), cases / sound.name
            deadline = time.process_time() + seconds
            while time.process_time() < deadline:
                case.write_bytes(mutated(sound.read_bytes(), dice))
                faulthandler.dump_traceback_later(CASE_SECONDS, exit=True)
                try:
                    outcomes[str(read(case))] += 1
                except Exception as error:
                    require(False, f"{name}: {error!r} on {case.read_bytes()[:600]!r}")
            require(True, f"{name}: {outcomes.total():,} files, {dict(outcomes)}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 5)
