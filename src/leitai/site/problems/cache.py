"""Each machine's unpacked copies of problem versions, named by their content."""

import hashlib
import json
import shutil
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli_w
from django.conf import settings
from django.dispatch import receiver
from filelock import FileLock

from leitai.judge.problem import PINS_FILE, SETTINGS_FILE
from leitai.site.jobs.signals import tidy
from leitai.site.problems.models import Version
from leitai.site.storage import fetch, scratch

KEEP_UNUSED_SECONDS = 7 * 24 * 3600
KEEP_SCRATCH_SECONDS = 2 * 24 * 3600  # left by a process that was killed


def folder_of(version: Version) -> Path:
    """The version as a problem folder. Do not write to it."""
    return cached(_key_of(version), lambda folder: _unpack(version, folder))


def adopt(version: Version, staged: Path) -> None:
    """Keep the folder from which a version was just made, so that its first judgement need not fetch it."""
    cached(_key_of(version), staged.rename)


def cached(key: str, make: Callable[[Path], object]) -> Path:
    """The cache's entry for `key`, which `make` writes once, at a path that does not exist yet."""
    entry: Path = settings.CACHE_FOLDER / "problems" / key
    if not entry.exists():
        entry.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{entry}.lock"), scratch() as folder:
            if not entry.exists():
                make(folder / "entry")
                (folder / "entry").rename(entry)
    entry.touch()
    return entry


def write_rules(folder: Path, rules: dict[str, Any]) -> None:
    (folder / SETTINGS_FILE).unlink(missing_ok=True)  # it may be a link to the cache's own file
    (folder / SETTINGS_FILE).write_text(tomli_w.dumps({"title": "problem"} | rules), encoding="utf-8")


def _key_of(version: Version) -> str:
    content = json.dumps([version.digest, version.rules, version.pins], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()


def _unpack(version: Version, folder: Path) -> None:
    with zipfile.ZipFile(fetch(version.data, folder.with_suffix(".zip"))) as archive:
        archive.extractall(folder)  # the site wrote this ZIP itself
    write_rules(folder, version.rules)
    if version.pins:
        (folder / PINS_FILE).write_text(version.pins, encoding="utf-8")


@receiver(tidy)
def clear_unused(**_: object) -> None:
    for parent, seconds in (
        (settings.CACHE_FOLDER / "problems", KEEP_UNUSED_SECONDS),
        (settings.SCRATCH_FOLDER, KEEP_SCRATCH_SECONDS),
    ):
        for entry in list(parent.glob("*")):
            if entry.exists() and time.time() - entry.stat().st_mtime > seconds:
                with scratch() as waste:
                    shutil.move(entry, waste)  # so that nobody finds it half deleted
