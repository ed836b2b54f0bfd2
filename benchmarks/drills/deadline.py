"""500 teams upload in a deadline's last 10 seconds, on SQLite. Each has one attempt, and some send two.

python -m benchmarks.drills.deadline
"""

import random
import statistics
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from benchmarks.drills.stage import copying, require, staged
from tests.site.live import LEITAI

TEAMS, DOUBLERS = 500, 100
RUSH_SECONDS = 10
LAST_SECONDS = 0.5  # nobody's clock is good to the instant
LEAD_SECONDS = 25
ENTRY_BYTES = 100_000


def main() -> None:
    with staged() as stage, ThreadPoolExecutor(TEAMS) as crowd:
        stage.add_problem()
        users = stage.add_users(TEAMS)
        stage.add_workers(2)
        end = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=LEAD_SECONDS)
        (stage.home / "cup.toml").write_text(
            'title = "Cup"\ntimezone = "UTC"\n[[phase]]\nname = "A"\nproblems = ["echo"]\n'
            f"start = 2020-01-01T00:00:00\nend = {end:%FT%T}\ntotal = 1\n"
        )
        subprocess.run(
            [LEITAI, "admin", "add-contest", stage.home / "cup.toml"], check=True, capture_output=True
        )
        for user in users:
            stage.http.post("/contests/cup/join", headers=user).raise_for_status()
        dice = random.Random(0)
        entry = copying(ballast=dice.randbytes(ENTRY_BYTES))
        moments = [end.timestamp() - dice.uniform(LAST_SECONDS, RUSH_SECONDS) for _ in users]
        require(time.time() < min(moments), "everyone joined before the rush")

        def send(team: int) -> tuple[int, int, float]:
            started = time.monotonic()
            reply = stage.upload(users[team], entry, "/contests/cup/problems/echo")
            return team, reply.status_code, time.monotonic() - started

        sent = []
        for team in sorted([*range(TEAMS), *range(DOUBLERS)], key=moments.__getitem__):
            time.sleep(max(0, moments[team] - time.time()))
            sent.append(crowd.submit(send, team))
        replies = [future.result() for future in sent]
        waits = [seconds for *_, seconds in replies]
        print(f"Replies: {dict(Counter(status for _, status, _ in replies))}")
        print(f"Median wait {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")
        require(all(status < 500 for _, status, _ in replies), "no server error")
        accepted = Counter(team for team, status, _ in replies if status == 201)
        require(
            accepted == Counter(range(TEAMS)), f"{len(accepted)} of {TEAMS} teams got in, each exactly once"
        )


if __name__ == "__main__":
    main()
