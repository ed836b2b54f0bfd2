import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from leitai.sandbox import Caps, Ending, Job, Mount, SandboxError, cures, open_box, reserve_cores, runtime_for
from leitai.sandbox.cgroups import RUN_PREFIX, cgroup_maker
from leitai.sandbox.cores import usable_cores
from leitai.sandbox.outputs import OutputError


@pytest.fixture
def cores():
    with reserve_cores() as reserved:
        yield reserved


def shell(script, cores, caps=None, **options):
    return Job(["bash", "-c", script], cores, caps or Caps(), **options)


@pytest.mark.parametrize("unsandboxed", [False, True])
def test_files_go_in_and_come_out(cores, tmp_path, unsandboxed):
    (tmp_path / "given").write_text("mounted ")
    job = shell(
        "mkdir out; cat in/given put > out/both; echo done >> put", cores, mounts=[Mount(tmp_path, "in")]
    )
    with open_box(job, unsandboxed=unsandboxed) as box:
        (box.work / "put").write_text("written")
        assert box.run().ending is Ending.FINISHED
        assert (box.collect("out") / "both").read_text() == "mounted written"


@pytest.mark.parametrize("unsandboxed", [False, True])
def test_a_dialogue_has_its_own_streams(cores, unsandboxed):
    job = shell('echo note >&2; while read -r line; do echo "got $line"; done', cores, dialogue=True)
    with open_box(job, unsandboxed=unsandboxed) as box:
        box.start()
        box.stdin.write(b"one\n")
        assert box.stdout.readline() == b"got one\n"
        assert box.stop().log == "note\n"


def test_an_unsandboxed_run_is_still_stopped_in_time(cores):
    with open_box(shell("sleep 600 & wait", cores, Caps(seconds=0.2)), unsandboxed=True) as box:
        assert box.run().ending is Ending.OUT_OF_TIME


def test_private_and_linked_inputs_can_still_be_read(cores, tmp_path):
    (tmp_path / "in").mkdir(mode=0o700)
    (tmp_path / "elsewhere").write_text("linked")
    (tmp_path / "elsewhere").chmod(0o600)
    (tmp_path / "in/file").symlink_to(tmp_path / "elsewhere")
    with open_box(shell("cat in/file", cores, mounts=[Mount(tmp_path / "in", "in")])) as box:
        assert box.run().log == "linked"


def test_links_and_pipes_are_dropped_from_the_output(cores, tmp_path):
    (tmp_path / "canary").write_text("tweet")
    script = f"mkdir out; cd out; touch kept; chmod 0 kept; mkfifo pipe; ln -s {tmp_path}/canary {tmp_path} ."
    with open_box(shell(script, cores)) as box:
        box.run()
        assert [(path.name, path.read_text()) for path in box.collect("out").iterdir()] == [("kept", "")]


@pytest.mark.parametrize(
    "script",
    [
        "true",
        "ln -s /usr data",
        "mkdir data; ln -s /usr data/out",
        "mkdir -p data/out/$(printf 'a/%.0s' $(seq 40))",
        "mkdir -p data/out; truncate -s 7M data/out/{1,2}",
    ],
)
def test_an_output_folder_that_is_missing_linked_deep_or_sparse_is_refused(cores, script):
    with open_box(shell(script, cores, Caps(disk_mb=8))) as box:
        box.run()
        with pytest.raises(OutputError):
            box.collect("data/out")


def test_a_hidden_folder_stays_hidden_inside_a_system_folder(cores):
    folder = next(
        path for path in sorted(Path("/usr/share").iterdir()) if path.is_dir() and any(path.iterdir())
    )
    for hidden, visible in (([], True), ([folder], False)):
        with open_box(shell(f"ls -A {folder}", cores, hidden=hidden)) as box:
            assert bool(box.run().log) == visible


def test_two_runs_cannot_see_each_other(cores):
    with open_box(shell("touch mine /tmp/mine; echo; exec sleep 600", cores, dialogue=True)) as first:
        first.start()
        first.stdout.readline()
        with open_box(shell("ls -A . /tmp; cat /proc/[0-9]*/comm", cores)) as second:
            seen = second.run().log
    assert "mine" not in seen
    assert "sleep" not in seen


def test_nothing_is_left_open_or_made_even_if_the_box_never_starts(cores):
    before = len(list(Path("/proc/self/fd").iterdir()))
    with open_box(shell("true", cores)):
        pass
    with open_box(shell("true", cores)) as box:
        box.run()
    assert len(list(Path("/proc/self/fd").iterdir())) <= before
    for home in maker.homes.values() if (maker := cgroup_maker()) else []:
        assert list(home.glob(f"{RUN_PREFIX}{os.getpid()}-*")) == []


def test_a_run_dies_with_its_judge():
    program = (
        "from leitai.sandbox import *\n"
        "with reserve_cores() as c, open_box(Job(['sleep', '600'], c)) as box:\n"
        "    box.start(); print(box._process.pid, flush=True); box.wait()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as judge:
        monitor = int(judge.stdout.readline())
        init = Path(f"/proc/{monitor}/task/{monitor}/children").read_text().strip()
        judge.kill()
    deadline = time.monotonic() + 30
    while Path(f"/proc/{init}/root").exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_core_is_never_given_out_twice(tmp_path, monkeypatch):
    monkeypatch.setenv("LEITAI_CACHE", str(tmp_path))
    held, snapshots = [], []

    def hold():
        with reserve_cores() as (core,):
            held.append(core)
            snapshots.append(list(held))
            time.sleep(0.02)
            held.remove(core)

    threads = [threading.Thread(target=hold) for _ in range(3 * len(usable_cores()))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(snapshots) == len(threads)
    assert all(len(set(snapshot)) == len(snapshot) for snapshot in snapshots)


def test_without_bubblewrap_no_code_runs(cores, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match="apt-get install bubblewrap"), open_box(shell("true", cores)):
        pass


@pytest.mark.parametrize(
    ("file", "content", "cure"),
    [
        (".dockerenv", "", cures.ALLOW_IN_CONTAINER),
        ("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n", cures.ALLOW_IN_APPARMOR),
        ("proc/sys/user/max_user_namespaces", "0\n", cures.ALLOW_NAMESPACES),
        ("proc/sys/user/max_user_namespaces", "15000\n", cures.CHECK_HOST),
    ],
)
def test_the_cure_fits_the_host(tmp_path, file, content, cure):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(content)
    assert cures.cure_for("bwrap: setting up uid map: Permission denied", tmp_path) == cure


def test_the_runtime_has_the_default_packages_on_one_thread_and_no_leitai(cores):
    program = """
import importlib.util, multiprocessing, os, numpy, onnxruntime, pandas, scipy.linalg
numpy.ones((300, 300)) @ numpy.ones((300, 300))
print(len(os.listdir('/proc/self/task')), importlib.util.find_spec('leitai'))
print(multiprocessing.Pool(2).map(abs, [-1, -2]))
"""
    with open_box(Job(["python3", "-c", program], cores, runtime=runtime_for())) as box:
        assert box.run().log == "1 None\n[1, 2]\n"
