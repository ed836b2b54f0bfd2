"""Fills the data folder's disk during an upload and during a run. It mounts a small disk of its own:

unshare --mount python -m benchmarks.drills.full_disk     (as root)
"""

import os
import random
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.drills.stage import Stage, copying, require, staged, unfinished
from tests.site.live import eventually

MB = 2**20
DISK_MB = 128
FULL_SECONDS = 8


def fill(ballast: Path, leaving: int = 0) -> None:
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(MB))
    os.truncate(ballast, ballast.stat().st_size - leaving)


def drill(stage: Stage, ballast: Path) -> None:
    from leitai.site.submissions.models import Submission

    stage.add_problem()
    (user,) = stage.add_users(1)
    stage.add_workers(1)
    large = copying(ballast=random.Random(0).randbytes(8 * MB))
    for entry, leaving in ((large, MB), (large, 10 * MB), (copying(), 0)):
        fill(ballast, leaving)
        reply = stage.upload(user, entry)
        require(
            reply.status_code == 507,
            f"{len(entry):,} bytes into {leaving:,}: {reply.status_code} {reply.text[:200]}",
        )
        ballast.unlink()
    require(not Submission.objects.exists(), "those uploads left no submission, so they spent no attempt")

    running = stage.upload(user, copying(before="sleep 2")).json()["id"]
    stage.upload(user, large).raise_for_status()
    eventually(lambda: Submission.objects.get(pk=running).status == "running")
    fill(ballast)
    time.sleep(FULL_SECONDS)
    require(stage.http.get(f"/submissions/{running}", headers=user).is_success, "the site answers while full")
    ballast.unlink()
    freed = time.monotonic()
    eventually(lambda: not unfinished())
    scores = list(Submission.objects.values_list("verdict", "private_score"))
    require(
        scores == [("OK", 100)] * 2, f"work resumed in {time.monotonic() - freed:.0f} s, and gave {scores}"
    )


def main() -> None:
    with TemporaryDirectory() as disk:
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_MB}m", "drill", disk], check=True)
        try:
            with staged(LEITAI_DATA=f"{disk}/data") as stage:
                drill(stage, Path(disk, "ballast"))
        finally:
            subprocess.run(["umount", "--lazy", disk], check=True)


if __name__ == "__main__":
    main()
