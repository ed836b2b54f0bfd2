"""Opens ZIPs, folders and bare files as submissions, and packs folders."""

import io
import os
import shutil
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from leitai.errors import LeitaiError
from leitai.judge.catalogue import uploads
from leitai.judge.submission import MAX_PATH_BYTES, Member, Submission, UploadLimits, refusal
from leitai.sandbox import MB

# A name that is not marked as UTF-8 is UTF-8 all the same from macOS, and GBK from a Chinese Windows.
NAME_ENCODINGS = ("utf-8", "gb18030", "cp437")
# zipfile cannot bound the memory that the other methods take.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ENCRYPTED_FLAG = 0x1
UTF8_FLAG = 0x800
MADE_ON_WINDOWS = 0
# Room in the ZIP's index for one file's entry, its folder's, and the twin that Finder adds.
INDEX_BYTES_PER_FILE = 768
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)
ZIPS_IN_DISGUISE = (".npz", ".xlsx")
WORKSHOP_FOLDERS = (".git", ".venv", "__pycache__")


@contextmanager
def open_submission(path: Path, limits: UploadLimits, *, bare: bool = False) -> Iterator[Submission]:
    """Check a ZIP or a folder against the limits. With `bare`, any other file stands for itself."""
    if path.is_dir():
        yield Submission(_folder_members(path), limits, path)
        return
    if not path.is_file():
        raise LeitaiError(f"There is no file or folder at {path}.")
    size = path.stat().st_size
    if size > limits.upload_mb * MB:
        raise refusal(uploads.TOO_LARGE, size=size / MB, limit=limits.upload_mb)
    if size == 0:
        raise refusal(uploads.EMPTY)
    with _BoundedFile(path, limits.files) as file:
        signed, suffix = file.read(2) == b"PK", path.suffix.lower()
        if bare and suffix != ".zip" and (suffix in ZIPS_IN_DISGUISE or not zipfile.is_zipfile(path)):
            yield Submission([Member(path.name, size, partial(io.FileIO, path))], limits)
        elif signed:
            yield Submission(_zip_members(_open_zip(file)), limits)
        else:
            raise refusal(uploads.NOT_A_ZIP)


def unpack(archive: Path, folder: Path, limits: UploadLimits) -> None:
    """For data, in which an empty folder must not pass for a part that was given."""
    with open_submission(archive, limits) as contents:
        contents.extract(folder, files_only=True)


def pack(folder: Path, archive: Path, limits: UploadLimits) -> None:
    """Zip exactly the files that the judge would take from the folder."""
    with (
        open_submission(folder, limits) as contents,
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as out,
    ):
        for name, member in contents.files.items():
            large = member.size > zipfile.ZIP64_LIMIT // 2
            with member.open() as source, out.open(name, "w", force_zip64=large) as packed:
                shutil.copyfileobj(source, packed)
        for name in contents.empty_folders:
            out.mkdir(name)


class _BoundedFile(io.FileIO):
    """zipfile parses a ZIP's whole index before it can be counted. This stops an index of millions."""

    def __init__(self, path: Path, files: int) -> None:
        super().__init__(path)
        self._files = files
        self.indexing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.indexing and size and size > max(MB, self._files * INDEX_BYTES_PER_FILE):
            raise refusal(uploads.TOO_MANY_FILES, limit=self._files)
        return super().read(size)


def _open_zip(file: _BoundedFile) -> zipfile.ZipFile:
    with suppress(*DAMAGE, OSError):
        for encoding in NAME_ENCODINGS:
            with suppress(UnicodeDecodeError):
                archive = zipfile.ZipFile(file, metadata_encoding=encoding)
                if encoding != "utf-8" or not _is_gbk_by_chance(archive):
                    file.indexing = False
                    return archive
    raise refusal(uploads.DAMAGED)


def _is_gbk_by_chance(archive: zipfile.ZipFile) -> bool:
    """图片 in GBK is also valid UTF-8, for ͼƬ. Chinese that really is UTF-8 has three bytes a character."""
    unmarked = "".join(
        entry.filename
        for entry in archive.infolist()
        if entry.create_system == MADE_ON_WINDOWS and not entry.flag_bits & UTF8_FLAG
    )
    return not unmarked.isascii() and len(max(unmarked).encode()) == 2


def _zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    # Codabench's dumps hold some files twice. Only two that differ leave it open which is meant.
    entries = {(entry.filename, entry.CRC, entry.file_size): entry for entry in archive.infolist()}
    for entry in entries.values():
        name = unicodedata.normalize("NFC", entry.filename)  # macOS splits accents from their letters
        if name.endswith(("/", "\\")):
            yield Member(name, 0, io.BytesIO)
            continue
        if entry.flag_bits & ENCRYPTED_FLAG:
            raise refusal(uploads.ENCRYPTED, name=name)
        if entry.compress_type not in METHODS:
            raise refusal(uploads.COMPRESSION, name=name)
        if not 0 <= entry.header_offset < archive.start_dir:
            raise refusal(uploads.DAMAGED)
        link = None
        if stat.S_ISLNK(entry.external_attr >> 16):
            with _opened(archive, entry) as target:
                link = target.read(MAX_PATH_BYTES).decode(errors="replace")
        yield Member(name, entry.file_size, partial(_opened, archive, entry), link)


@contextmanager
def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    """zipfile stops at the size that the index gives, so an entry that lies about it is just damaged."""
    try:
        with archive.open(entry) as source:
            yield source
    except DAMAGE:
        raise refusal(uploads.DAMAGED) from None


def _folder_members(folder: Path, prefix: str = "") -> Iterator[Member]:
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    if prefix:
        yield Member(prefix, 0, io.BytesIO)
    for entry in entries:
        path = folder / entry.name
        if entry.name in WORKSHOP_FOLDERS:
            continue
        if entry.is_symlink():
            yield Member(prefix + entry.name, 0, io.BytesIO, str(path.readlink()))
        elif entry.is_dir():
            yield from _folder_members(path, f"{prefix}{entry.name}/")
        elif entry.is_file():
            yield Member(prefix + entry.name, entry.stat().st_size, partial(io.FileIO, path))
