"""Uploads submissions while workers, the site and PostgreSQL are killed at random.

python -m benchmarks.drills.crashes [SUBMISSIONS]
"""

import random
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from benchmarks.drills.stage import CASES, Stage, copying, require, staged, unfinished
from tests.site.live import eventually
from tests.site.operations.servers import Postgres, running_postgres

USERS = 50
UPLOADERS = 2
PAUSE_SECONDS = 0.15
CALM_SECONDS = (3, 9)
PATIENCE_SECONDS = 900


def wreck(stage: Stage, postgres: Postgres, over: threading.Event, kills: Counter[str]) -> None:
    dice = random.Random(0)
    while not over.wait(dice.uniform(*CALM_SECONDS)):
        victim = dice.choice(["worker", "worker", "site", "PostgreSQL"])
        kills[victim] += 1
        if victim == "PostgreSQL":
            postgres.stop(signal.SIGKILL)
            postgres.start()
        else:
            process = stage.site if victim == "site" else dice.choice(stage.workers)
            process.kill()
            process.start()
        revive(stage)


def revive(stage: Stage) -> None:
    """As systemd would, for a process that started while the database was down."""
    for process in (stage.site, *stage.workers):
        if process.child.poll() is not None:
            process.start()


def main(count: int) -> None:
    with (
        running_postgres(durable=True) as postgres,
        staged(LEITAI_DATABASE_URL=postgres.new_database()) as stage,
    ):
        from django.db import connection
        from django.db.models import Count

        from leitai.site.submissions.models import Submission

        stage.add_problem()
        users = stage.add_users(USERS)
        stage.add_workers(2)
        connection.close()

        def send(number: int) -> tuple[int, float]:
            cases = 1 + number % CASES
            deadline = time.monotonic() + PATIENCE_SECONDS
            while time.monotonic() < deadline:
                time.sleep(PAUSE_SECONDS)
                with suppress(httpx.HTTPError):
                    reply = stage.upload(users[number % USERS], copying(cases))
                    if reply.status_code == 201:
                        return reply.json()["id"], 100 * cases / CASES
            raise TimeoutError("the site never came back")

        started, over, kills = time.monotonic(), threading.Event(), Counter[str]()
        with ThreadPoolExecutor(1) as wrecker, ThreadPoolExecutor(UPLOADERS) as uploaders:
            wrecking = wrecker.submit(wreck, stage, postgres, over, kills)
            try:
                accepted = dict(uploaders.map(send, range(count)))
            finally:
                over.set()
            wrecking.result()
        eventually(lambda: revive(stage) or not unfinished(), PATIENCE_SECONDS)
        print(f"{time.monotonic() - started:.0f} s, with these kills: {dict(kills)}")
        rows = Submission.objects.annotate(results=Count("judgements")).filter(pk__in=accepted)
        right = sum(row.results == 1 and row.private_score == accepted[row.pk] for row in rows)
        require(right == count, f"{right} of {count} accepted uploads have exactly one result, the right one")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
