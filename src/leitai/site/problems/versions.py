"""Making a version from a problem folder, and putting it in charge."""

import hashlib
import os
import shutil
import zipfile
from pathlib import Path
from typing import Any

from django.db.models import Max

from leitai.judge import Settings, check_problem, prepare
from leitai.judge.problem import PINS_FILE, SEED_FILE, SETTINGS_FILE, files_under, read_text, store_seed
from leitai.site.accounts.models import User
from leitai.site.locks import locked
from leitai.site.problems import cache
from leitai.site.problems.models import PRESENTATION, Problem, Version
from leitai.site.problems.signals import problem_changed
from leitai.site.refusal import RefusalError
from leitai.site.storage import scratch, store

DATA_FOLDERS = ("test/input", "test/output", "samples/input", "samples/output")
ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)


def rules_of(settings: Settings) -> dict[str, Any]:
    rules = settings.model_dump(mode="json", exclude=PRESENTATION, exclude_none=True)
    return {key: value for key, value in rules.items() if value != {}}


def draft_version(staged: Path, previous: Version | None, *, same_data: bool = False) -> Version:
    """Check and store a folder of the site's own, which is used up. The version is not yet saved.

    Corrected answers keep the seed of the `previous` version, and so its public/private split.
    """
    if not (staged / "test").is_dir():
        raise RefusalError("The problem has no test/ folder. Add test/input and test/output.")
    if previous and not (staged / SEED_FILE).exists():
        store_seed(staged, int(previous.seed))
    report = check_problem(staged, solutions=False)
    if report.errors:
        raise RefusalError(" ".join(report.errors))
    prepared = prepare(staged)
    pins = staged / PINS_FILE
    version = Version(
        rules=rules_of(prepared.settings),
        pins=read_text(pins) if pins.exists() else "",
        seed=str(prepared.seed),
        higher_is_better=prepared.scorer.higher_is_better,
        percentage=prepared.scorer.percentage,
        has_samples=prepared.samples.folder.is_dir(),
        files={name: len(files_under(staged / name)) for name in DATA_FOLDERS},
        remarks=[remark for remark in report.remarks if "statement.md" not in remark],
    )
    if previous and same_data:
        version.data, version.digest, version.size = previous.data, previous.digest, previous.size
    else:
        _store_data(version, staged, previous)
    cache.adopt(version, staged)
    return version


def stage_copy(version: Version, staged: Path) -> None:
    """A copy that costs no time or space. Replace its files, and never write into one."""
    shutil.copytree(cache.folder_of(version), staged, copy_function=os.link)
    (staged / PINS_FILE).unlink(missing_ok=True)


def save_version(problem: Problem, version: Version, user: User | None, *, use: bool = True) -> Version:
    """Number a drafted version. One that would judge exactly as the current one does is that one."""
    with locked("results"):
        current = problem.version
        if current and all(
            getattr(current, key) == getattr(version, key) for key in ("digest", "rules", "pins")
        ):
            return current
        version.problem, version.created_by = problem, user
        version.number = (problem.versions.aggregate(last=Max("number"))["last"] or 0) + 1
        version.save()
        if use:
            use_version(problem, version)
    return version


def use_version(problem: Problem, version: Version) -> None:
    """From now on uploads are judged on this version. Earlier results stand until they are rejudged."""
    with locked("results"):
        problem.version, problem.rules, problem.metric = (
            version,
            version.rules,
            version.rules["metric"]["name"],
        )
        copied = ["higher_is_better", "percentage", "has_samples"]
        for name in copied:
            setattr(problem, name, getattr(version, name))
        problem.save(update_fields=["version", "rules", "metric", *copied])
        problem_changed.send(Problem, problem=problem)


def _store_data(version: Version, staged: Path, previous: Version | None) -> None:
    with scratch() as folder:
        archive = folder / "data.zip"
        with zipfile.ZipFile(archive, "w") as packed:
            for path in sorted(staged.rglob("*")):
                name = path.relative_to(staged).as_posix()
                if name not in (SETTINGS_FILE, PINS_FILE):
                    _pack(packed, path, name)
        with archive.open("rb") as content:
            version.digest = hashlib.file_digest(content, "sha256").hexdigest()
        version.size = archive.stat().st_size
        unchanged = previous is not None and previous.digest == version.digest
        version.data = previous.data if previous and unchanged else store("problems", archive)


def _pack(archive: zipfile.ZipFile, path: Path, name: str) -> None:
    """Without dates, so that the same data always has the same digest."""
    if path.is_dir():
        archive.writestr(zipfile.ZipInfo(f"{name}/", ZIP_EPOCH), b"")
        return
    entry = zipfile.ZipInfo(name, ZIP_EPOCH)
    entry.file_size = path.stat().st_size
    with path.open("rb") as source, archive.open(entry, "w") as packed:
        shutil.copyfileobj(source, packed)
