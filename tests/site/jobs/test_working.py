"""A real worker, given jobs whose effects a test can see."""

import json
import os
import signal
import sqlite3
import subprocess
import uuid
from contextlib import closing
from pathlib import Path

import pytest

from tests.site.live import LEITAI, PATIENCE_SECONDS, eventually


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


def query(data, sql, *values):
    with closing(sqlite3.connect(data / "site.sqlite3", timeout=PATIENCE_SECONDS)) as database, database:
        return database.execute(sql, values).fetchall()


@pytest.fixture(scope="module")
def worker(data):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LEITAI_")}
    with subprocess.Popen([LEITAI, "worker"], env=environment | {"LEITAI_DATA": str(data)}) as process:
        eventually((data / "cache/jobs.sqlite3").exists)
        yield process
        process.kill()


@pytest.fixture
def add_job(data, worker):
    def add(function, argument, gpu=False, lengthy=False):
        columns = (
            "identity, function, arguments, gpu, lengthy, parked, subject, owner, turn, worker, failures"
        )
        values = (uuid.uuid4().hex, function, json.dumps([argument]), gpu, lengthy, lengthy)
        query(data, f"INSERT INTO jobs_job ({columns}) VALUES (?, ?, ?, ?, ?, ?, '', '', 1, '', 0)", *values)

    return add


def test_a_job_that_fails_runs_again_until_it_works(data, add_job, tmp_path):
    add_job("os.mkdir", str(tmp_path / "parent/child"))
    eventually(lambda: query(data, "SELECT 1 FROM jobs_job WHERE failures"))
    (tmp_path / "parent").mkdir()
    eventually((tmp_path / "parent/child").exists)


@pytest.mark.skipif(Path("/dev/nvidia0").exists(), reason="this machine's workers have a GPU")
def test_jobs_that_need_a_gpu_wait_without_blocking_the_line(add_job, tmp_path):
    for n in range(3):
        add_job("os.mkdir", str(tmp_path / f"gpu{n}"), gpu=True)
    add_job("os.mkdir", str(tmp_path / "plain"))
    eventually((tmp_path / "plain").exists)
    assert [path.name for path in tmp_path.iterdir()] == ["plain"]


def test_a_lone_worker_takes_lengthy_jobs_and_one_that_keeps_failing_makes_way(data, add_job, tmp_path):
    add_job("os.mkdir", str(tmp_path / "parent/child"), lengthy=True)
    add_job("os.mkdir", str(tmp_path / "parent"), lengthy=True)
    eventually((tmp_path / "parent/child").exists)


def test_a_stopped_worker_finishes_its_job_first(data, worker, add_job):
    add_job("time.sleep", 1.5)
    eventually(lambda: query(data, "SELECT 1 FROM jobs_job WHERE function = 'time.sleep' AND worker > ''"))
    worker.send_signal(signal.SIGTERM)
    assert worker.wait(PATIENCE_SECONDS) == 0
    assert query(data, "SELECT 1 FROM jobs_job WHERE NOT gpu UNION SELECT 1 FROM jobs_worker") == []
