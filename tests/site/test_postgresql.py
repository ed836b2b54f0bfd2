"""The same site on a real PostgreSQL, under uploads that all come at once."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.site.live import eventually, result_of, serving
from tests.site.operations.servers import running_postgres
from tests.site.samples import predictions, write_problem


@pytest.fixture
def postgresql():
    with running_postgres() as server:
        yield server.new_database()


def test_limits_points_and_a_rejudge_are_exact_on_postgresql(postgresql, tmp_path):
    with serving(tmp_path, "--workers", "2", LEITAI_DATABASE_URL=postgresql) as site:
        site.admin("add-problem", write_problem(tmp_path / "parity"))
        ada, bo = site.api("ada"), site.api("bo")

        def send(api, score):
            return api.post("/problems/parity/submissions", files={"file": ("rows.csv", predictions(score))})

        with ThreadPoolExecutor(16) as pool:
            answers = list(pool.map(send, [bo] * 4 + [ada] * 66, [80] * 4 + [100] * 66))
        assert sorted(answer.status_code for answer in answers) == [201] * 64 + [429] * 6
        assert {result_of(ada, one.json()["id"])["score"] for one in answers[4:] if one.is_success} == {100}
        assert {result_of(bo, one.json()["id"])["score"] for one in answers[:4]} == {80}

        def points():
            return {row["user"]: row["points"] for row in ada.get("/ranking").json()["rows"]}

        assert points() == {"ada": 450, "bo": 150}
        site.admin("update-problem", write_problem(tmp_path / "parity", answers=80), "--rejudge")
        eventually(lambda: points() == {"ada": 150, "bo": 450})
        pages = ["", "problems/?q=PAR", "problems/parity/leaderboard/", "submissions/?user=ADA", "users/bo/"]
        assert {httpx.get(f"{site.url}/{page}", timeout=None).status_code for page in pages} == {200}
    assert "Traceback" not in site.log.read_text()
