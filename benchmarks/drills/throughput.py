"""How many trivial submissions two workers judge, and what the second worker gains on CPU-bound ones.

python -m benchmarks.drills.throughput
"""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.drills.stage import Stage, copying, require, staged, unfinished
from tests.site.live import eventually

USERS = 20
TRIVIAL, BUSY = 200, 12
SPIN = "python3 -c 'sum(n * n for n in range(20_000_000))'"


def seconds_for(stage: Stage, users: list[dict[str, str]], entry: bytes, count: int) -> float:
    """From the first upload to the last verdict."""
    started = time.monotonic()
    with ThreadPoolExecutor(2) as uploaders:
        for reply in uploaders.map(lambda number: stage.upload(users[number % USERS], entry), range(count)):
            reply.raise_for_status()
    eventually(lambda: not unfinished())
    return time.monotonic() - started


def main() -> None:
    with staged() as stage:
        from leitai.site.submissions.models import Submission

        stage.add_problem()
        users = stage.add_users(USERS)
        times = []
        for _ in range(2):
            stage.add_workers(1)
            seconds_for(stage, users, copying(), 10)
            times.append(seconds_for(stage, users, copying(before=SPIN), BUSY))
        rate = TRIVIAL / seconds_for(stage, users, copying(), TRIVIAL)
        print(f"{BUSY} CPU-bound entries: {times[0]:.1f} s with one worker, {times[1]:.1f} s with two")
        require(not Submission.objects.exclude(private_score=100).exists(), "every result is right")
        require(rate >= 10, f"{rate:.1f} trivial submissions a second (target: 10)")
        require(
            times[1] / times[0] <= 0.6,
            f"two workers take {times[1] / times[0]:.2f} of one's time (target: 0.6)",
        )


if __name__ == "__main__":
    main()
