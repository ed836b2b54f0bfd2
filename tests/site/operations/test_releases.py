"""Data that a release stored must open, whole, in every later one.

`python -m tests.site.operations.test_releases` stores the present release's. Never change an earlier one's.
"""

import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest

from tests.site.live import result_of, serving
from tests.site.operations.test_backups import succeed
from tests.site.samples import predictions, write_problem

RELEASES = Path(__file__).with_name("releases")
CONTEST = """
title = "春季杯"
timezone = "Asia/Shanghai"
phase = [{ name = "A", problems = ["round"], start = 2020-01-01T08:00:00, per_day = 3 }]
"""


def upload(api, place, score):
    return api.post(f"{place}/submissions", files={"file": ("rows.csv", predictions(score))}).json()["id"]


def store_this_release(home):
    """A practice result, a contest result, and an upload that is still waiting."""
    target = RELEASES / version("leitai")
    target.mkdir(parents=True)
    write_problem(home / "round")
    (home / "cup.toml").write_text(CONTEST, encoding="utf-8")
    with serving(home, "--workers", "1") as site:
        site.admin("add-problem", write_problem(home / "parity"))
        site.admin("add-contest", home / "cup.toml")
        api = site.api("麒麟")
        api.post("/contests/cup/join")
        result_of(api, upload(api, "/problems/parity", 85))
        result_of(api, upload(api, "/contests/cup/problems/round", 70))
    with serving(home, "--workers", "0") as site:
        upload(httpx.Client(base_url=f"{site.url}/api/v1", headers=api.headers), "/problems/parity", 95)
    succeed(home / "data", "backup", target / "backup.zip")
    for passing in ("cache", "scratch"):
        shutil.rmtree(home / "data" / passing)
    shutil.make_archive(target / "data", "zip", home / "data")


@pytest.mark.parametrize(
    "stored", sorted(RELEASES.glob("*/*.zip")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_what_a_release_stored_still_opens(stored, tmp_path):
    if stored.stem == "backup":
        succeed(tmp_path / "data", "restore", stored)
    else:
        zipfile.ZipFile(stored).extractall(tmp_path / "data")
    with serving(tmp_path, "--workers", "1") as site:
        token = site.admin("add-user", "keeper", "--role", "organiser").split()[-1]
        api = httpx.Client(
            base_url=f"{site.url}/api/v1", headers={"Authorization": f"Bearer {token}"}, timeout=120
        )
        assert [result_of(api, number)["score"] for number in (1, 2, 3)] == [85, 70, 95]
        (row,) = api.get("/contests/cup/leaderboard").json()["rows"]
        assert (row["team"], row["score"], len(row["interval"])) == ("麒麟", 70, 2)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        store_this_release(Path(folder))
