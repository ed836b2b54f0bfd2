import json
import subprocess
import sys

from tests.judge.making import COPY, make_problem, make_zip


def test_json_is_one_value_with_the_documented_keys(leitai, tmp_path):
    entry = make_zip(tmp_path / "e.zip", {"start.sh": f"echo noise; {COPY}"})
    done = leitai("judge", make_problem(tmp_path / "p"), entry, "--json")
    result = json.loads(done.stdout)
    assert " ".join(result) == "verdict score public_score tier metrics message seconds memory_mb"
    assert (done.returncode, result["verdict"], result["score"]) == (0, "OK", 100)


def test_a_failure_shows_its_log_as_plain_text_and_exits_with_one(leitai, tmp_path):
    entry = make_zip(tmp_path / "e.zip", {"start.sh": r"printf '[bold]\033[2Jwhy'; exit 4"})
    done = leitai("judge", make_problem(tmp_path / "p"), entry)
    assert done.returncode == 1
    assert "[bold][2Jwhy" in done.stdout
    assert "exit code was 4" in done.stdout


def test_misuse_exits_with_two_and_no_traceback(leitai, tmp_path):
    for problem, words in (
        (tmp_path, "has no problem.toml"),
        (make_problem(tmp_path / "p"), "no submission at"),
    ):
        done = leitai("judge", problem, tmp_path / "absent.zip", "--json")
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert words in done.stderr


def test_an_author_starts_and_checks_a_problem(leitai, tmp_path):
    assert leitai("problem", "new", tmp_path / "p").returncode == 0
    assert "ready" in leitai("problem", "check", tmp_path / "p").stdout
    (tmp_path / "p/test/output/0001.npy").write_text("not an array")
    done = leitai("problem", "check", tmp_path / "p")
    assert (done.returncode, "0001.npy" in done.stdout) == (1, True)


def test_the_doctor_passes_this_host_and_fails_one_without_bubblewrap(leitai, tmp_path):
    assert leitai("doctor").returncode == 0
    done = leitai("doctor", env={"PATH": str(tmp_path), "LEITAI_CACHE": str(tmp_path)})
    assert (done.returncode, "install bubblewrap" in done.stdout) == (1, True)


def test_help_imports_nothing_heavy():
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
        "from leitai.cli.main import main; main()"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program, "--help"], capture_output=True, text=True
    ).stdout.split()
    assert "typer" in loaded
    assert not {"django", "numpy", "pydantic", "rich", "httpx"} & set(loaded)
