"""Packing, checking and uploading a submission, and waiting for its verdict."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from leitai.client.connection import Connection, UnreachableError, route
from leitai.client.display import transfer_bar, waiting_line
from leitai.errors import LeitaiError
from leitai.judge import Settings, check_submission, upload_limits
from leitai.judge.archive import pack

FIRST_POLL_SECONDS = 0.03
LONGEST_POLL_SECONDS = 2.0
POLL_GROWTH = 1.15
OUTAGE_SECONDS = 120.0  # how long a site may be away, as when it restarts, before the wait ends


def upload(site: Connection, problem: str, source: Path, *, contest: str = "", trial: bool = False) -> int:
    """Send a file, or a folder as a ZIP, once it has passed the site's own check here. Returns its id."""
    if not source.exists():
        raise LeitaiError(f"There is no file or folder at {source}.")
    table = site.get("problems", problem)["settings"]
    if table is None:
        raise LeitaiError(f"{problem} has no test data yet.")
    settings = Settings.model_validate(table)
    place = ("contests", contest) if contest and not trial else ()
    with TemporaryDirectory() as folder:
        file = source
        if source.is_dir():
            file = Path(folder) / f"{source.resolve().name or 'submission'}.zip"
            pack(source, file, upload_limits(settings))
        check_submission(settings, file)
        with transfer_bar() as bar, bar.open(file, "rb", description=file.name) as content:
            accepted = site.call(
                "POST",
                route(*place, "problems", problem, "submissions"),
                params={"trial": "true"} if trial else {},
                files={"file": (file.name, content)},
            )
    return int(accepted["id"])


def wait_for(site: Connection, pk: int) -> dict[str, Any]:
    pause, heard_at = FIRST_POLL_SECONDS, time.monotonic()
    with waiting_line() as show:
        while True:
            try:
                report: dict[str, Any] = site.get("submissions", pk)
            except UnreachableError as error:
                if time.monotonic() - heard_at > OUTAGE_SECONDS:
                    raise LeitaiError(
                        f"{error} Submission {pk} was accepted, so do not send it again."
                    ) from None
                show("The site is not answering. Still waiting.")
            else:
                if report["status"] == "done":
                    return report
                heard_at = time.monotonic()
                show(_state(report))
            time.sleep(pause)
            pause = min(pause * POLL_GROWTH, LONGEST_POLL_SECONDS)


def _state(report: dict[str, Any]) -> str:
    if report["held"]:
        return "Held until an organiser has looked at earlier faults."
    if report["stalled"]:
        return "No judge worker is running. It will be judged when one starts."
    return f"Queued, in place {report['place']}." if report["place"] else f"{report['status'].capitalize()}."
