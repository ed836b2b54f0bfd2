"""What the drills share: a site of their own on loopback, its users, and a way to report."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np

from tests.site.live import LEITAI, eventually
from tests.site.operations.servers import free_ports
from tests.site.samples import zipped

CASES = 4


class Process:
    """A `leitai` command that can be killed with all its children, and started again."""

    def __init__(self, log: Path, *arguments: str) -> None:
        self.log, self.arguments = log, arguments
        self.start()

    def start(self) -> None:
        with self.log.open("a") as output:
            self.child = subprocess.Popen(
                [LEITAI, *self.arguments], stdout=output, stderr=output, start_new_session=True
            )

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()


class Stage:
    def __init__(self, home: Path) -> None:
        from leitai.site.startup import start

        start()
        self.home, (port,) = home, free_ports(1)
        self.url = f"http://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=f"{self.url}/api/v1", timeout=120, limits=httpx.Limits())
        self.site = Process(home / "site.log", "serve", "--port", str(port), "--workers", "0")
        self.workers: list[Process] = []

    def add_workers(self, count: int) -> None:
        self.workers += [Process(self.home / "workers.log", "worker") for _ in range(count)]

        def ready() -> bool:
            with suppress(httpx.HTTPError):
                return httpx.get(f"{self.url}/healthz").json()["workers"] == len(self.workers)
            return False

        eventually(ready)

    def add_problem(self, slug: str = "echo") -> None:
        """Each input is its own answer, so an entry scores 25 for each that it copies."""
        from leitai.site.problems.loading import add_problem

        folder = self.home / slug
        for side in ("input", "output"):
            (folder / "test" / side).mkdir(parents=True)
            for case in range(1, CASES + 1):
                np.save(folder / "test" / side / f"{case}.npy", np.arange(3) + 2)
        (folder / "problem.toml").write_text('title = "Echo"\nprotocol = "script"\nmetric = "classification"')
        add_problem(folder, publish=True)

    def add_users(self, count: int, role: str = "entrant") -> list[dict[str, str]]:
        """Each one's request headers."""
        from leitai.site.accounts.models import User
        from leitai.site.accounts.tokens import issue_token

        users = User.objects.bulk_create(User(username=f"{role}{n}", role=role) for n in range(count))
        return [{"Authorization": f"Bearer {issue_token(user, 'drill')}"} for user in users]

    def upload(self, user: dict[str, str], entry: bytes, place: str = "/problems/echo") -> httpx.Response:
        return self.http.post(f"{place}/submissions", headers=user, files={"file": ("entry.zip", entry)})


def copying(cases: int = CASES, before: str = "", ballast: bytes = b"") -> bytes:
    return zipped({"start.sh": f"{before}\ncp data/input/[1-{cases}].npy data/output", "ballast": ballast})


def unfinished() -> int:
    from leitai.site.submissions.models import Submission

    return Submission.objects.filter(verdict="").count()


@contextmanager
def staged(**variables: str) -> Iterator[Stage]:
    with TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith("LEITAI_") and name != "LEITAI_CACHE"]:
            del os.environ[name]
        os.environ |= {"LEITAI_DATA": f"{home}/data", **variables}
        stage = Stage(Path(home))
        try:
            yield stage
        except BaseException:
            print(*(log.read_text()[-3000:] for log in stage.home.glob("*.log")), file=sys.stderr)
            raise
        finally:
            for process in (stage.site, *stage.workers):
                process.kill()


def require(holds: bool, claim: str) -> None:
    print("ok    " if holds else "FAILED", claim, flush=True)
    if not holds:
        raise SystemExit(1)
