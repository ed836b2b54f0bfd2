"""Times a warm judge() beside DMOJ's judge, and `leitai --help` beside bare Python.

Both judges run a one-case, standard-library Python entry on the same interpreter, in turns.
DMOJ comes with the `bench` group, and compiles against libseccomp-dev.
"""

import io
import json
import statistics
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

ROUNDS = 40
ENTRY = 'open("data/output/1.npy", "wb").write(open("data/input/1.npy", "rb").read())\n'


def leitai_judge(home: Path) -> Callable[[], None]:
    from leitai.judge import judge

    for side in ("input", "output"):
        (home / "test" / side).mkdir(parents=True)
        np.save(home / "test" / side / "1.npy", np.arange(3))
    (home / "problem.toml").write_text('title = "Echo"\nprotocol = "script"\nmetric = "classification"\n')
    with zipfile.ZipFile(home / "entry.zip", "w") as entry:
        entry.writestr("start.sh", "python3 main.py\n")
        entry.writestr("main.py", ENTRY)

    def run() -> None:
        assert judge(home, home / "entry.zip").score == 100

    return run


def serve_dmoj(home: Path) -> None:
    """Grades once for each line of input. DMOJ forks to grade, so it gets a small process of its own."""
    from dmoj import cli, contrib, executors, judge, judgeenv

    (home / "echo").mkdir(parents=True)
    (home / "echo/case.txt").write_text("0 1 2\n")
    (home / "echo/init.yml").write_text("test_cases: [{in: case.txt, out: case.txt, points: 1}]\n")
    settings = {
        "problem_storage_globs": [f"{home}/*"],
        "runtime": {"python3": str(Path(sys.executable).resolve())},
        "extra_fs": {"PY3": [{"recursive_dir": sys.base_prefix}]},
    }
    (home / "settings.yml").write_text(json.dumps(settings))
    sys.argv[1:] = ["--config", str(home / "settings.yml"), "--only-executors", "PY3", "--no-ansi"]
    with redirect_stdout(io.StringIO()):
        judgeenv.load_env(cli=True)
        executors.load_executors()
        contrib.load_contrib_modules()
    grader = cli.LocalJudge()
    for number, _ in enumerate(sys.stdin):
        report: list[str] = []
        entry = judge.Submission(number, "echo", "PY3", f"print(input())  # {number}", 60, 1 << 20, False, {})
        grader.begin_grading(entry, report.append, blocking=True)
        print(any(" AC " in line for line in report), flush=True)


def medians_ms(*tasks: Callable[[], object]) -> list[float]:
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(ROUNDS + 1):
        for task, column in zip(tasks, times, strict=True):
            started = time.perf_counter()
            task()
            column.append(1000 * (time.perf_counter() - started))
    return [statistics.median(column[1:]) for column in times]


def command(*words: object) -> Callable[[], object]:
    return lambda: subprocess.run([str(word) for word in words], check=True, capture_output=True)


def main() -> None:
    leitai = Path(sys.executable).with_name("leitai")
    with TemporaryDirectory() as name:
        home = Path(name)
        serving = [sys.executable, __file__, home / "dmoj"]
        with subprocess.Popen(serving, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as dmoj:

            def peer() -> None:
                dmoj.stdin.write(b"\n")
                assert dmoj.stdout.readline() == b"True\n"

            ours, theirs = medians_ms(leitai_judge(home), peer)
        print(
            f"Warm judge()   {ours:5.0f} ms   DMOJ {theirs:.0f} ms   {ours / theirs:.2f} of it (target: 0.5)"
        )
        helping, bare, cold = medians_ms(
            command(leitai, "--help"),
            command(sys.executable, "-c", "pass"),
            command(leitai, "judge", home, home / "entry.zip", "--json"),
        )
    print(f"leitai --help  {helping:5.0f} ms   {helping - bare:.0f} ms more than bare Python (target: 150)")
    print(f"leitai judge   {cold:5.0f} ms   the same entry, from a new process")


if __name__ == "__main__":
    serve_dmoj(Path(sys.argv[1])) if sys.argv[1:] else main()
