"""`leitai serve`, its workers and `leitai admin`, as real processes."""

import os
import re
import signal
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.sandbox.test_scratch import owner
from tests.site.live import eventually, result_of, serving
from tests.site.samples import COPY_INPUTS, write_problem, write_script_problem, zipped


def query(site, sql):
    with closing(sqlite3.connect(Path(site.environment["LEITAI_DATA"]) / "site.sqlite3")) as database:
        return database.execute(sql).fetchall()


def is_running(pid):
    status = Path(f"/proc/{pid}/status")
    try:
        return "zombie" not in status.read_text()
    except OSError:
        return False


def is_listening(site):
    try:
        return httpx.get(f"{site.url}/healthz").is_success
    except httpx.TransportError:
        return False


def test_a_new_site_is_private_on_loopback_and_prints_a_way_in(site):
    assert site.url.startswith("http://127.0.0.1:")
    assert stat.S_IMODE(Path(site.environment["LEITAI_DATA"]).stat().st_mode) == 0o700
    assert httpx.get(re.search(r"\S+/invitations/\S+", site.log.read_text())[0]).next_request.url.path == (
        "/accounts/signup/"
    )
    assert httpx.get(f"{site.url}/static/django_htmx/htmx-2.min.js").is_success


def test_a_second_site_on_the_same_port_is_refused(site):
    second = site.command("serve", "--port", site.url.rpartition(":")[2])
    assert (second.returncode, "already in use" in second.stderr) == (2, True)


def test_a_mistake_at_the_command_line_names_its_cause(site, tmp_path):
    refused = site.command("admin", "add-problem", tmp_path)
    assert (refused.returncode, "no problem.toml" in refused.stderr) == (2, True)
    refused = site.command("admin", "add-user", "ada", LEITAI_DATABASE_URL="mysql://nowhere")
    assert (refused.returncode, "postgresql://" in refused.stderr) == (2, True)


def test_a_draft_is_hidden_and_an_oversized_upload_gets_its_answer(site, tmp_path):
    site.admin("add-problem", write_problem(tmp_path / "hidden"), "--draft")
    site.admin("add-problem", write_problem(tmp_path / "tiny", limits={"upload_mb": 1}))
    with site.api("ada") as api:
        assert api.get("/problems/hidden").status_code == 404
        assert api.post("/problems/tiny/submissions", files={"file": b"0" * 2**24}).status_code == 413


def test_a_killed_workers_job_runs_again_and_ends_with_one_result(site, tmp_path):
    site.admin("add-problem", write_script_problem(tmp_path / "echo"))
    with site.api("survivor") as api:
        entry = zipped({"start.sh": "sleep 2\n" + COPY_INPUTS})
        pk = api.post("/problems/echo/submissions", files={"file": ("entry.zip", entry)}).json()["id"]
        eventually(
            lambda: query(site, f"SELECT 1 FROM submissions_judgement WHERE submission_id = {pk} AND starts")
        )
        os.kill(query(site, "SELECT pid FROM jobs_worker")[0][0], signal.SIGKILL)
        assert result_of(api, pk)["score"] == 100
    assert query(site, f"SELECT starts, verdict FROM submissions_judgement WHERE submission_id = {pk}") == [
        (2, "OK")
    ]
    eventually(lambda: not query(site, "SELECT 1 FROM jobs_job") and site.workers() == 1)


def test_the_worker_that_replaces_a_killed_one_removes_abandoned_folders(site):
    eventually(lambda: site.workers() == 1)
    with owner() as abandoned:
        assert abandoned.is_dir()
    os.kill(query(site, "SELECT pid FROM jobs_worker ORDER BY seen_at DESC")[0][0], signal.SIGKILL)
    eventually(lambda: not abandoned.exists())


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_server(tmp_path, number):
    with serving(tmp_path, "--workers", "1") as site:
        eventually(site.workers)
        worker = query(site, "SELECT pid FROM jobs_worker")[0][0]
        site.process.send_signal(number)
        eventually(lambda: not is_running(worker) and not is_listening(site))
    assert "Traceback" not in site.log.read_text()
