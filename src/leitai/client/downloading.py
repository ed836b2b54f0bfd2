"""Fetching a problem as a folder that `leitai judge` accepts."""

from pathlib import Path
from tempfile import TemporaryDirectory

from leitai.client.connection import Connection, route
from leitai.client.display import transfer_bar
from leitai.judge.archive import unpack
from leitai.judge.authoring.folders import new_folder
from leitai.judge.authoring.maltium import DATA_LIMITS


def download(site: Connection, problem: str, folder: Path) -> None:
    """Write the folder whole or not at all, and never over files that are there."""
    with new_folder(folder) as draft, TemporaryDirectory(dir=draft.parent) as spare:
        archive = Path(spare) / "problem.zip"
        with site.stream("GET", route("problems", problem, "download")) as response, transfer_bar() as bar:
            task = bar.add_task(problem, total=int(response.headers.get("Content-Length", 0)) or None)
            with archive.open("wb") as copy:
                for chunk in response.iter_bytes():
                    bar.advance(task, copy.write(chunk))
        unpack(archive, draft, DATA_LIMITS)
