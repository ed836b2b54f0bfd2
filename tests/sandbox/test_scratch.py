import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from leitai.sandbox.scratch import remove_abandoned_folders, scratch_folder

OWNER = """
from leitai.sandbox.scratch import scratch_folder
with scratch_folder() as folder:
    (folder / "output").write_text("42")
    print(folder, flush=True)
    input()
"""


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return tmp_path


@contextmanager
def owner():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", OWNER], text=True, **pipes) as process:
        try:
            yield Path(process.stdout.readline().strip())
        finally:
            process.kill()


def test_a_folder_starts_empty_and_private_and_leaves_nothing(temporary):
    with scratch_folder() as folder:
        assert (list(folder.iterdir()), folder.stat().st_mode & 0o777) == ([], 0o700)
    assert list(temporary.iterdir()) == []


def test_a_folder_is_removed_once_its_owner_is_killed_and_not_before(temporary):
    with owner() as theirs, scratch_folder() as ours:
        remove_abandoned_folders()
        assert (theirs / "output").read_text() == "42"
        assert ours.is_dir()
    assert theirs.is_dir()
    remove_abandoned_folders()
    assert list(temporary.iterdir()) == []


def test_folders_that_only_look_alike_stay_and_so_does_what_a_link_points_at(temporary):
    kept = [temporary / name for name in ("leitai-data", "leitai-0123456789abcdef-backup")]
    for folder in kept:
        folder.mkdir()
        (folder / "canary").touch()
    with owner() as theirs:
        (theirs / "link").symlink_to(kept[0])
    remove_abandoned_folders()
    assert {path.parent for path in temporary.glob("*/canary")} == set(temporary.iterdir()) == set(kept)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_users_folder_is_left_to_them(temporary):
    with owner() as theirs:
        os.chown(theirs, 60123, 60123)
    remove_abandoned_folders()
    assert (theirs / "output").exists()
