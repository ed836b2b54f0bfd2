"""What every sandbox must do. The canaries and listeners are the tests' own."""

import secrets
import socket
import tempfile
from pathlib import Path

import pytest

from leitai.sandbox import Caps, Ending, Mount

HOG = "head -c 300M /dev/zero | tail -c 300M | sleep 20"


@pytest.fixture
def shared_folder():
    """A folder that every user of the host may read."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "canary").write_text("tweet")
        (folder / "canary").chmod(0o644)
        yield folder


def processes_naming(word):
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [command] if word.encode() in command.read_bytes() else []
        except OSError:
            continue
    return found


def test_a_command_runs_and_both_of_its_streams_are_logged(run):
    usage = run("echo out; echo err > /dev/stderr; exit 3")
    assert (usage.ending, usage.exit_code, usage.log) == (Ending.FAILED, 3, "out\nerr\n")


def test_the_command_has_no_privileges(run):
    status = run("id -u; grep -E 'CapEff|NoNewPrivs|Seccomp:' /proc/self/status").log.split()
    assert status[0] not in ("0", "")
    assert status[1:] == ["CapEff:", "0" * 16, "NoNewPrivs:", "1", "Seccomp:", "2"]


def test_only_the_working_folder_and_scratch_space_are_writable(run):
    usage = run("for d in . /tmp /dev/shm / /usr/bin /etc /dev; do touch $d/x 2> /dev/null && echo $d; done")
    assert usage.log.split() == [".", "/tmp", "/dev/shm"]


def test_the_hosts_files_and_environment_are_out_of_reach(run, shared_folder, monkeypatch):
    monkeypatch.setenv("LEITAI_CANARY", "tweet")
    usage = run(f"cat {shared_folder}/canary /proc/*/environ; env")
    assert "tweet" not in usage.log


def test_a_mount_can_be_read_but_not_changed(run, shared_folder):
    usage = run("cat in/canary; echo x > in/canary; rm in/canary", mounts=[Mount(shared_folder, "in")])
    assert usage.log.startswith("tweet")
    assert (shared_folder / "canary").read_text() == "tweet"


def test_the_hosts_loopback_is_out_of_reach(run):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        usage = run(f"echo hello > /dev/tcp/127.0.0.1/{listener.getsockname()[1]}")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert usage.ending is Ending.FAILED


def test_new_namespaces_are_refused(run):
    assert "not permitted" in run("unshare --user true").log


def test_the_command_stays_on_its_one_core(run):
    assert run("taskset -p ffff $$ &> /dev/null; unset OMP_NUM_THREADS; nproc").log == "1\n"


def test_a_late_run_is_stopped_and_keeps_its_log(run):
    usage = run("echo started; trap '' TERM; sleep 600", Caps(seconds=1))
    assert (usage.ending, usage.log) == (Ending.OUT_OF_TIME, "started\n")


def test_a_run_past_its_memory_is_caught_even_if_it_then_exits_with_zero(run):
    assert run(f"{HOG}; exit 0", Caps(memory_mb=48)).ending is Ending.OUT_OF_MEMORY


def test_exit_code_137_is_not_taken_for_running_out_of_memory(run):
    assert run("exit 137").ending is Ending.FAILED


def test_the_working_folder_and_tmp_share_one_cap(run):
    usage = run("head -c 6M /dev/zero > a && echo first && head -c 6M /dev/zero > /tmp/b", Caps(disk_mb=8))
    assert usage.ending is Ending.DISK_FULL
    assert usage.log.startswith("first")


def test_files_written_do_not_count_as_memory(run):
    usage = run("for i in $(seq 24); do head -c 4M /dev/zero > $i; sleep 0.02; done", Caps(memory_mb=64))
    assert usage.ending is Ending.FINISHED
    assert usage.memory_mb < 64


def test_processes_are_capped(run):
    usage = run("exec sh -c 'for i in $(seq 100); do sleep 30 & echo $i; done'", Caps(processes=16))
    assert usage.ending is Ending.FAILED
    assert sum(line.isdigit() for line in usage.log.splitlines()) < 16


def test_a_long_log_keeps_its_two_ends(run):
    usage = run("echo first; yes | head -c 5M; echo last", Caps(log_kb=4))
    assert usage.log.startswith("first\n")
    assert usage.log.endswith("last\n")
    assert len(usage.log) < 4200


@pytest.mark.parametrize("ending", ["exit 0", "sleep 600"])
def test_no_process_outlives_its_run(run, ending):
    name = f"daemon-{secrets.token_hex(4)}"
    run(f"setsid bash -c 'exec -a {name} sleep 600' &> /dev/null & sleep 0.1; {ending}", Caps(seconds=0.5))
    assert processes_naming(name) == []


def test_the_working_folder_can_have_a_second_name(run, shared_folder):
    assert run("cat /app/in/canary", mounts=[Mount(shared_folder, "in")], alias="/app").log == "tweet"
