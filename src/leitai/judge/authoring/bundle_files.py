"""The pages, programs and data of an unpacked Codabench bundle, by the names in its competition.yaml."""

import posixpath
import re
import shutil
from pathlib import Path

from leitai.errors import LeitaiError
from leitai.judge.archive import open_submission
from leitai.judge.authoring.bundle import DESCRIPTION
from leitai.judge.authoring.maltium import DATA_LIMITS
from leitai.judge.catalogue import uploads
from leitai.judge.verdict import JudgementError
from leitai.text import CHINESE, WESTERN, decode

# Markdown would show a page's title as text, and a tag that is indented as code.
NOT_FOR_MARKDOWN = re.compile(r"<title>[^<]*</title>|^[ \t]+(?=<)", re.IGNORECASE | re.MULTILINE)


class BundleFiles:
    def __init__(self, root: Path, remarks: list[str]) -> None:
        self._root, self._remarks = root, remarks

    def text(self, name: str) -> str:
        path = self._path(name)
        if path is None or not path.is_file():
            self._remarks.append(f"Not carried over: {name}, which is not in the bundle.")
            return ""
        if (text := decode(path.read_bytes(), CHINESE, WESTERN)) is None:
            self._remarks.append(f"Not carried over: {name}, which is not text.")
        if text and path.suffix.lower() in (".html", ".htm"):
            text = NOT_FOR_MARKDOWN.sub("", text)
        return (text or "").strip()

    def copy(self, name: str | None, target: Path) -> None:
        """A part without which the task cannot be judged."""
        if name is None:
            return
        path = self._path(name)
        if path is None:
            raise LeitaiError(
                f"{name} is not in the bundle. If it is a key on the original server, "
                "import a dump of the competition that includes its files."
            )
        if path.is_dir():
            shutil.copytree(path, target)
            return
        target.mkdir(parents=True)
        if path.suffix.lower() == ".zip":
            _unpack(path, target)
        else:
            shutil.copyfile(path, target / path.name)

    def copy_if_sound(self, name: str | None, target: Path) -> None:
        """A download or a solution, which the competition can go without."""
        if name is not None and self._path(name) is None:
            self._remarks.append(f"Not carried over: {name}, which is not in the bundle.")
            return
        try:
            self.copy(name, target)
        except LeitaiError as error:
            shutil.rmtree(target)
            self._remarks.append(f"Not carried over: {error}")

    def _path(self, name: str) -> Path | None:
        relative = posixpath.normpath(name.replace("\\", "/"))
        if relative.startswith(("/", "..")) or ":" in relative:
            raise LeitaiError(f"{DESCRIPTION} names {name}, which is outside the bundle.")
        # Bundles are often edited with their ZIPs unpacked, or the other way round.
        spellings = (relative, f"{relative}.zip", relative.removesuffix(".zip"))
        return next((self._root / one for one in spellings if (self._root / one).exists()), None)


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with open_submission(archive, DATA_LIMITS) as contents:
            contents.extract(folder)
    except JudgementError as fault:
        if fault.reason != uploads.EMPTY:  # an empty ZIP stands for data that a task does without
            raise LeitaiError(f"{archive.name} cannot be unpacked. {fault}") from None
