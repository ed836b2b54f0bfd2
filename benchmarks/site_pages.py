"""Times every kind of page on a site of 10,000 users and 1,000,000 submissions, on SQLite, signed in.

Run it from the repository's root: python -m benchmarks.site_pages [FOLDER]
Filling the site takes most of the time. With FOLDER, the filled site is kept there and used again.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.site.live import serving

USERS, SUBMISSIONS = 10_000, 1_000_000
ROUNDS = 20
CLIENTS = 8
LOAD_SECONDS = 8
# {user}, {problem} and {id} are drawn anew for each request.
BROWSING = [
    "/",
    "/problems/",
    "/problems/p{problem}/",
    "/problems/p{problem}/leaderboard/",
    "/problems/p{problem}/submissions/",
    "/submissions/",
    "/submissions/?mine=1",
    "/ranking/",
    "/users/user{user}/",
    "/discussions/",
    "/discussions/{problem}/",
    "/help/",
]
# The costliest that each list can be made: last pages, rare verdicts, and the user with 10,000 uploads.
EXTREMES = [
    "/problems/?q=topic3&status=tried",
    "/problems/p1/leaderboard/",
    "/problems/p1/leaderboard/?page=400",
    "/problems/p1/submissions/?verdict=IE",
    "/problems/p1/discussion/",
    "/submissions/?before={id}",
    "/submissions/?verdict=IE",
    "/submissions/?verdict=DE",
    "/submissions/?verdict=waiting",
    "/submissions/?user=user{user}&verdict=OK",
    "/submissions/?user=user3&verdict=DE",
    "/submissions/?user=user{user}&problem=p1&verdict=OK",
    "/ranking/?page=380",
    "/users/user3/",
    "/discussions/?page=200",
    "/discussions/?q=past+77",
    "/discussions/1/?page=20",
    "/accounts/profile/",
]
ORGANISING = [
    "/submissions/",
    "/submissions/{id}/",
    "/problems/p1/edit/",
    "/problems/p1/edit/judging/",
    "/manage/",
    "/manage/users/?q=user99",
    "/manage/log/",
]


def fetch(connection: HTTPConnection, page: str, sessions: list[str]) -> float:
    draws = {"user": USERS, "problem": 60, "id": SUBMISSIONS}
    path = page.format(**{name: random.randint(1, most) for name, most in draws.items()})
    start = time.perf_counter()
    connection.request("GET", path, headers={"Cookie": f"sessionid={random.choice(sessions)}"})
    response = connection.getresponse()
    content = response.read()
    seconds = time.perf_counter() - start
    assert response.status == 200, (path, response.status)
    assert b"/accounts/logout/" in content, f"{path} was not signed in"
    return seconds * 1000


def slowest_twentieth(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def browse(host: str, sessions: list[str], seconds: float) -> list[float]:
    def client(_: int) -> list[float]:
        connection, times, end = HTTPConnection(host), [], time.monotonic() + seconds
        while time.monotonic() < end:
            times.append(fetch(connection, random.choice(BROWSING), sessions))
        return times

    with ThreadPoolExecutor(CLIENTS) as pool:
        return [one for times in pool.map(client, range(CLIENTS)) for one in times]


def measure(folder: Path) -> None:
    fill = [sys.executable, "-m", "benchmarks.site_population", str(USERS), str(SUBMISSIONS)]
    sessions = json.loads(
        subprocess.check_output(fill, env=os.environ | {"LEITAI_DATA": str(folder / "data")})
    )
    with serving(folder, "--workers", "0") as site:
        host = site.url.removeprefix("http://")
        browse(host, sessions["entrant"], LOAD_SECONDS)  # so that every process has compiled its templates
        connection, worst = HTTPConnection(host), 0.0
        print(f"{'Page':64} median  95th percentile, in ms")
        for role, pages in (("entrant", BROWSING + EXTREMES), ("organiser", ORGANISING)):
            for page in pages:
                times = [fetch(connection, page, sessions[role]) for _ in range(ROUNDS)]
                worst = max(worst, slowest_twentieth(times))
                print(f"{role:10}{page:54} {statistics.median(times):6.1f} {slowest_twentieth(times):6.1f}")
        times = browse(host, sessions["entrant"], LOAD_SECONDS)
    print(f"\nSlowest page        {worst:5.0f} ms at the 95th percentile   target: 100 ms or less")
    print(
        f"{CLIENTS} clients at once   {len(times) / LOAD_SECONDS:5.0f} pages a second   target: 200 or more"
    )
    print(f"Under that load     {slowest_twentieth(times):5.0f} ms at the 95th percentile")


if __name__ == "__main__":
    random.seed(0)
    with TemporaryDirectory() as temporary:
        home = Path(sys.argv[1] if sys.argv[1:] else temporary).resolve()
        home.mkdir(exist_ok=True)
        measure(home)
