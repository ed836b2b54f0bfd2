"""Times upload to verdict through the API beside the bare run, and a killed worker's job until it runs again.

Run it from the repository's root: python -m benchmarks.site_verdict
"""

import os
import shutil
import signal
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.site.live import Site, eventually, serving
from tests.site.samples import write_script_problem, zipped

ROUNDS = 40
POLL_SECONDS = 0.005
REST_SECONDS = 0.1
BURST = 50
ENTRY = {
    "start.sh": "python3 main.py\n",
    "main.py": "import shutil\nshutil.copy('data/input/hidden-case.npy', 'data/output')\n",
}


def submit(api: httpx.Client, files: dict[str, str]) -> int:
    return api.post("/problems/echo/submissions", files={"file": ("entry.zip", zipped(files))}).json()["id"]


def wait(api: httpx.Client, pk: int, status: str = "done", pause: float = POLL_SECONDS) -> dict:
    while (report := api.get(f"/submissions/{pk}").json())["status"] != status:
        time.sleep(pause)
    return report


def bare_and_hosted(site: Site, problem: Path, work: Path) -> tuple[list[float], list[float]]:
    shutil.copytree(problem / "test/input", work / "data/input")
    (work / "data/output").mkdir()
    for name, text in ENTRY.items():
        (work / name).write_text(text)
    environment = {"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin"}
    api, bare, hosted = site.api("timer"), [], []
    wait(api, submit(api, ENTRY))
    for _ in range(ROUNDS):
        time.sleep(REST_SECONDS)
        start = time.perf_counter()
        subprocess.run(["bash", "start.sh"], cwd=work, env=environment, check=True)
        middle = time.perf_counter()
        assert wait(api, submit(api, ENTRY))["score"] == 100
        bare.append(middle - start)
        hosted.append(time.perf_counter() - middle)
    return bare, hosted


def verdicts_per_second(site: Site) -> float:
    api, start = site.api("burst"), time.perf_counter()
    for pk in [submit(api, ENTRY) for _ in range(BURST)]:
        wait(api, pk, pause=10 * POLL_SECONDS)
    return BURST / (time.perf_counter() - start)


def seconds_to_recover(site: Site) -> float:
    api = site.api("survivor")
    pk = submit(api, ENTRY | {"start.sh": "sleep 1; python3 main.py\n"})
    wait(api, pk, "running")
    with closing(sqlite3.connect(Path(site.environment["LEITAI_DATA"]) / "site.sqlite3")) as database:
        query = "SELECT pid FROM jobs_worker JOIN jobs_job ON worker = name"
        os.kill(database.execute(query).fetchone()[0], signal.SIGKILL)
    start = time.perf_counter()
    assert wait(api, pk, pause=0.1)["score"] == 100
    return time.perf_counter() - start


def main() -> None:
    with TemporaryDirectory() as name, serving(Path(name), "--workers", "2") as site:
        problem = write_script_problem(Path(name) / "echo")
        site.admin("add-problem", problem)
        eventually(lambda: site.workers() == 2)
        bare, hosted = bare_and_hosted(site, problem, Path(name) / "work")
        base, median = statistics.median(bare) * 1000, statistics.median(hosted) * 1000
        slow = statistics.quantiles(hosted, n=20)[-1] * 1000
        print(f"Bare run            {base:6.0f} ms")
        print(f"Upload to verdict   {median:6.0f} ms, and {slow:.0f} ms at the 95th percentile")
        print(f"Difference          {median - base:6.0f} ms   target: 150 ms or less", flush=True)
        print(f"Burst, two workers  {verdicts_per_second(site):6.1f} verdicts a second", flush=True)
        print(f"Killed to verdict   {seconds_to_recover(site):6.1f} s    target: 30 s or less")


if __name__ == "__main__":
    main()
