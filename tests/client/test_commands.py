"""The entrant's commands, against a real site."""

import json
import socket

import pytest

from tests.site.live import site  # noqa: F401
from tests.site.samples import COPY_INPUTS, SECRET, write_script_problem


@pytest.fixture(scope="module")
def run(site, tmp_path_factory):  # noqa: F811
    site.admin("add-problem", write_script_problem(tmp_path_factory.mktemp("problems") / "echo"))
    token = site.admin("add-user", "ada").splitlines()[-1]
    return lambda *arguments, **variables: site.command(*arguments, **({"LEITAI_TOKEN": token} | variables))


@pytest.fixture
def entry(tmp_path):
    def write(script=COPY_INPUTS, name="start.sh"):
        (tmp_path / "entry" / name).parent.mkdir(parents=True)
        (tmp_path / "entry" / name).write_text(script)
        return tmp_path / "entry"

    return write


def test_a_folder_is_zipped_judged_and_then_listed(run, entry):
    submitted = run("submit", "echo", entry(), "--json")
    report = json.loads(submitted.stdout)
    assert (submitted.returncode, report["verdict"], report["score"]) == (0, "OK", 100)
    assert json.loads(run("problems", "--json").stdout)[0]["best"] == 100
    assert json.loads(run("submissions", "echo", "--json").stdout)[0]["id"] == report["id"]
    assert run("board", "echo", LEITAI_TOKEN="").stdout.split()[-4:] == ["1", "ada", "100", "excellent"]
    assert run("board").stdout.split()[-3:] == ["1", "ada", "600"]


def test_a_trial_shows_its_log_without_control_characters_and_a_failure_exits_with_1(run, entry):
    failed = run("submit", "echo", entry(r"printf '\033[2J[bold]no model\n'; exit 1"), "--trial")
    assert (failed.returncode, "[bold]no model" in failed.stdout, "\033" in failed.stdout) == (1, True, False)


def test_a_packaging_mistake_is_named_before_any_upload(run, entry):
    refused = run("submit", "echo", entry(name="inner/start.sh"))
    assert (refused.returncode, "inner" in refused.stderr, "Submitted" in refused.stderr) == (2, True, False)


def test_a_download_is_a_problem_that_the_judge_accepts_and_is_never_overwritten(run, entry, tmp_path):
    folder = tmp_path / "echo"
    assert run("download", "echo", "-o", folder).returncode == 0
    assert "numpy==" in (folder / "runtime.txt").read_text()
    assert not any(SECRET.encode() in path.read_bytes() for path in folder.rglob("*.*"))
    assert json.loads(run("judge", folder, entry(), "--json").stdout)["score"] == 100
    assert "already exists" in run("download", "echo", "-o", folder).stderr


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["problems"], {"LEITAI_URL": ""}, "Set LEITAI_URL"),
        (["submissions"], {"LEITAI_TOKEN": ""}, "Set LEITAI_TOKEN"),
        (["submissions"], {"LEITAI_TOKEN": "lt_wrong"}, "wrong or revoked"),
        (["board", "no-such"], {}, "no-such"),
    ],
)
def test_a_mistake_gets_a_sentence(run, arguments, variables, cause):
    refused = run(*arguments, **variables)
    assert (refused.returncode, cause in refused.stderr, "Traceback" in refused.stderr) == (2, True, False)


def test_a_site_that_is_down_gets_a_sentence(run):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        refused = run("problems", LEITAI_URL=f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert (refused.returncode, "cannot be reached" in refused.stderr) == (2, True)
