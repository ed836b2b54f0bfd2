"""Backups of real sites, restored on each kind of database and storage."""

import json
import os
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import httpx
import pytest

from tests.site.live import LEITAI, result_of, serving
from tests.site.samples import predictions, write_problem


def command(data, *arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LEITAI_")}
    environment |= {"LEITAI_DATA": str(data), **variables}
    return subprocess.run([LEITAI, *map(str, arguments)], env=environment, capture_output=True, text=True)


def succeed(*arguments, **variables):
    done = command(*arguments, **variables)
    assert done.returncode == 0, done.stderr


def send(api, score):
    return api.post("/problems/parity/submissions", files={"file": ("p.csv", predictions(score))}).json()[
        "id"
    ]


def contents(backup):
    """Every file and row, in an order that does not depend on the database."""
    found = {}
    with zipfile.ZipFile(backup) as archive:
        for name in archive.namelist():
            found[name] = archive.read(name)
            if name.startswith("tables/"):
                batches = map(json.loads, found[name].splitlines())
                found[name] = sorted(json.dumps(row, sort_keys=True) for batch in batches for row in batch)
    del found["leitai-backup.json"]
    return found


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup taken while a site ran, with an upload waiting in its queue, and that entrant's headers."""
    home = tmp_path_factory.mktemp("saved")
    with serving(home, "--workers", "0") as site:
        site.admin("add-problem", write_problem(home / "parity"))
        api = site.api("王芳")
        assert send(api, 85) == 1
        succeed(home / "data", "backup", home / "site.zip")
    return home / "site.zip", api.headers


def carries_on(site, headers):
    api = httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, timeout=120)
    assert result_of(api, 1)["score"] == 85
    assert result_of(api, send(api, 90)) | {"id": 2, "score": 90} == result_of(api, 2)


def test_a_restored_site_judges_what_was_waiting_and_takes_more(saved, tmp_path):
    backup, headers = saved
    assert backup.stat().st_mode & 0o077 == 0
    succeed(tmp_path / "data", "restore", backup)
    with serving(tmp_path, "--workers", "1") as site:
        carries_on(site, headers)
    done = command(tmp_path / "data", "restore", backup)
    assert (done.returncode, "a site here already" in done.stderr) == (2, True)


def test_a_site_moves_whole_to_postgresql_and_s3_and_a_worker_joins_from_elsewhere(
    saved, tmp_path, postgres, storage_url
):
    backup, headers = saved
    cluster = {"LEITAI_DATABASE_URL": postgres.new_database(), "LEITAI_STORAGE_URL": storage_url}
    succeed(tmp_path / "data", "restore", backup, **cluster)
    succeed(tmp_path / "data", "backup", tmp_path / "again.zip", **cluster)
    assert contents(tmp_path / "again.zip") == contents(backup)
    with serving(tmp_path, "--workers", "0", **cluster) as site:
        elsewhere = site.environment | {"LEITAI_DATA": str(tmp_path / "elsewhere")}
        with subprocess.Popen([LEITAI, "worker"], env=elsewhere) as worker:
            try:
                carries_on(site, headers)
            finally:
                worker.terminate()
    assert worker.returncode == 0
    assert not any((tmp_path / folder / "files").exists() for folder in ("data", "elsewhere"))


def test_an_upgrade_takes_a_backup_first_and_that_backup_restores(saved, tmp_path):
    succeed(tmp_path / "data", "restore", saved[0])
    with closing(sqlite3.connect(tmp_path / "data/site.sqlite3")) as database:
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
    succeed(tmp_path / "data", "admin", "reset-password", "王芳")
    (before,) = (tmp_path / "data/backups").iterdir()
    succeed(tmp_path / "other", "restore", before)
    succeed(tmp_path / "other", "backup", tmp_path / "again.zip")
    assert "tables/sessions.session" not in contents(before)
    assert contents(tmp_path / "again.zip") == contents(saved[0])


def test_a_damaged_backup_is_refused_and_a_good_one_then_restores(saved, tmp_path):
    whole = saved[0].read_bytes()
    for damaged in (whole[:-100], whole.replace(b"id,label", b"ID,label")):
        (tmp_path / "damaged.zip").write_bytes(damaged)
        done = command(tmp_path / "data", "restore", tmp_path / "damaged.zip")
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    succeed(tmp_path / "data", "restore", saved[0])


def test_a_backup_overwrites_nothing_else_and_needs_a_site(saved, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "is not a backup" in command(saved[0].parent / "data", "backup", tmp_path / "thesis.txt").stderr
    assert (tmp_path / "thesis.txt").read_text() == "mine"
    assert "no site to back up" in command(tmp_path / "typo", "backup", tmp_path / "site.zip").stderr
