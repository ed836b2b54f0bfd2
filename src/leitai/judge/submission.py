"""A submission as a checked list of plain files, whether it came as a ZIP, a folder or a bare file."""

import posixpath
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from leitai.judge.catalogue import uploads
from leitai.judge.problem import is_clutter
from leitai.judge.verdict import JudgementError, Reason
from leitai.sandbox import MB

MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 1024
MAX_DEPTH = 32
MAX_LINK_HOPS = 8
QUOTED_CHARACTERS = 120


@dataclass(frozen=True)
class UploadLimits:
    upload_mb: float
    unpacked_mb: float
    files: int


@dataclass(frozen=True, slots=True)
class Member:
    name: str  # a folder's ends with a slash
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    link: str | None = None  # where it points, if it is a link

    def named(self, name: str) -> "Member":
        return Member(name, self.size, self.open, self.link)


def refusal(reason: Reason, **names: object) -> JudgementError:
    """A refusal that quotes names from the upload, cut short and without control characters."""
    return JudgementError(
        reason.naming(
            **{key: _quotable(name) if isinstance(name, str) else name for key, name in names.items()}
        )
    )


def _quotable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name[:QUOTED_CHARACTERS])


class Submission:
    """Every path in it is relative and stays inside. A link has been replaced by what it pointed to."""

    def __init__(self, members: Iterable[Member], limits: UploadLimits, folder: Path | None = None) -> None:
        self._limits = limits
        self._size = 0
        self.files: dict[str, Member] = {}
        links: dict[str, str] = {}
        folders: set[str] = set()
        for member in members:
            if member.name.endswith(("/", "\\")):
                with suppress(JudgementError):  # such as ./, which some tools list
                    folders.add(_clean_path(member.name))
                continue
            name = _clean_path(member.name)
            if _is_in_clutter(name):
                continue
            self._add(member.named(name))
            if member.link is not None:
                links[name] = _link_target(name, member.link)
        self._replace_links(links)
        self.empty_folders = self._empty_among(folders - self._checked_folders())
        self.folder = None if links else folder  # where the files already lie, fit to be read in place

    def require(self, name: str) -> None:
        """Refuse the submission unless `name` is at its top level, and say what was probably meant."""
        if name in self.files:
            return
        for path in sorted(map(PurePosixPath, self.files), key=lambda path: len(path.parts)):
            if path.name == name:
                raise refusal(uploads.INSIDE_FOLDER, name=name, folder=str(path.parent))
            if str(path).lower().removesuffix(".txt") == name.lower():
                raise refusal(uploads.MISNAMED, name=name, found=str(path))
        raise refusal(uploads.MISSING, name=name)

    def read(self, name: str) -> bytes:
        with self.files[name].open() as source:
            return source.read()

    def extract(self, folder: Path, *, replaced: Sequence[str] = (), files_only: bool = False) -> list[Path]:
        """Write and list the files, less any that stand in the way of the paths in `replaced`."""
        made, written = set(), []
        for name in [] if files_only else self.empty_folders:
            if not _in_the_way(name, replaced):
                (folder / name).mkdir(parents=True, exist_ok=True)
        for name, member in self.files.items():
            if _in_the_way(name, replaced):
                continue
            target = folder / name
            if target.parent not in made:
                target.parent.mkdir(parents=True, exist_ok=True)
                made.add(target.parent)
            with member.open() as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)
            written.append(target)
        return written

    def _add(self, member: Member) -> None:
        if member.name in self.files:
            raise refusal(uploads.NAME_TWICE, name=member.name)
        self.files[member.name] = member
        self._size += member.size
        if len(self.files) > self._limits.files:
            raise refusal(uploads.TOO_MANY_FILES, limit=self._limits.files)
        if self._size > self._limits.unpacked_mb * MB:
            raise refusal(uploads.TOO_LARGE_UNPACKED, limit=self._limits.unpacked_mb)

    def _replace_links(self, links: dict[str, str]) -> None:
        if not links:
            return
        for name in links:
            del self.files[name]
        beneath: dict[str, list[Member]] = {}
        for member in self.files.values():
            for path in (member.name, *_folders_of(member.name)):
                beneath.setdefault(path, []).append(member)
        for name, target in links.items():
            for _ in range(MAX_LINK_HOPS):
                target = links.get(target, target)
            for member in beneath.get(target, []):
                self._add(member.named(_clean_path(name + member.name.removeprefix(target))))

    def _checked_folders(self) -> set[str]:
        if not self.files:
            raise refusal(uploads.EMPTY)
        folders = {folder for name in self.files for folder in _folders_of(name)}
        if clashes := folders & self.files.keys():
            raise refusal(uploads.NAME_TWICE, name=min(clashes))
        return folders

    def _empty_among(self, folders: set[str]) -> list[str]:
        """A program may count on finding its empty logs/ or tmp/."""
        if len(folders) > self._limits.files:
            raise refusal(uploads.TOO_MANY_FILES, limit=self._limits.files)
        return sorted(
            name
            for name in folders
            if not _is_in_clutter(name) and self.files.keys().isdisjoint([name, *_folders_of(name)])
        )


def _is_in_clutter(name: str) -> bool:
    return any(map(is_clutter, name.split("/")))


def _in_the_way(name: str, paths: Sequence[str]) -> bool:
    return any(f"{name}/".startswith(f"{path}/") or path.startswith(f"{name}/") for path in paths)


def _folders_of(name: str) -> list[str]:
    return [name[: slash.start()] for slash in re.finditer("/", name)]


def _is_absolute(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:", path))


def _clean_path(name: str) -> str:
    path = name.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if not parts or ".." in parts or _is_absolute(path) or any(map(_is_absolute, parts)):
        raise refusal(uploads.PATH_LEAVES, name=name)
    sizes = [len(part.encode(errors="replace")) for part in parts]
    if len(parts) > MAX_DEPTH or max(sizes) > MAX_NAME_BYTES or sum(sizes) > MAX_PATH_BYTES:
        raise refusal(uploads.PATH_TOO_LONG, name=name)
    return "/".join(parts)


def _link_target(name: str, link: str) -> str:
    target = posixpath.normpath(posixpath.join(posixpath.dirname(name), link.replace("\\", "/")))
    if _is_absolute(target) or target.split("/")[0] == "..":
        raise refusal(uploads.LINK_LEAVES, name=name)
    return target
