"""Checks a manifest, and copies out the files that it lists and no others."""

import codecs
import shutil
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, Field, ValidationError

from leitai.judge.catalogue import functions as rules
from leitai.judge.protocols.functions_settings import ReturnsManifest, stays_inside
from leitai.judge.verdict import JudgementError
from leitai.sandbox import MB

LARGEST_MANIFEST_BYTES = MB


class Manifest(BaseModel, strict=True):
    format_version: int = Field(ge=1, le=1)
    model_files: list[str] = Field(fail_fast=True)


def keep_model(function: str, terms: ReturnsManifest, folder: Path, path: str, kept: Path) -> None:
    """`folder` holds only plain files and folders. `path` is the manifest's, as the entry reported it."""
    # The entry's names are only ever looked up in here, so none of them reaches the file system.
    files = {PurePosixPath(file.relative_to(folder)): file for file in folder.rglob("*") if file.is_file()}
    names = {"function": function, "folder": terms.inside}
    if not stays_inside(path):
        raise JudgementError(rules.MANIFEST_OUTSIDE.naming(**names), f"It returned {path!r:.200}.")
    if PurePosixPath(path) not in files:
        raise JudgementError(rules.NO_MANIFEST.naming(**names), f"It points to {path!r:.200} in the folder.")
    listed = set(_read(files[PurePosixPath(path)]).model_files)
    if len(listed) > terms.max_files:
        raise JudgementError(
            rules.MODEL_TOO_MANY_FILES.naming(limit=terms.max_files), f"It has {len(listed):,}."
        )
    for name in sorted(listed):
        if not stays_inside(name):
            raise JudgementError(rules.MODEL_PATH_LEAVES.naming(**names), f"The path is {name!r:.200}.")
        if PurePosixPath(name) not in files:
            raise JudgementError(rules.MODEL_FILE_MISSING.naming(**names), f"The name is {name!r:.200}.")
    model = set(map(PurePosixPath, listed))
    size = sum(files[member].stat().st_size for member in model)
    if size > terms.max_mb * MB:
        raise JudgementError(rules.MODEL_TOO_LARGE.naming(limit=terms.max_mb), f"It is {size / MB:,.1f} MB.")
    for member in model:
        (kept / member).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(files[member], kept / member)


def _read(file: Path) -> Manifest:
    if file.stat().st_size > LARGEST_MANIFEST_BYTES:
        raise JudgementError(rules.MANIFEST_NOT_JSON)
    try:
        return Manifest.model_validate_json(file.read_bytes().removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        place = error.errors()[0]["loc"][:1]
        if not place:
            raise JudgementError(rules.MANIFEST_NOT_JSON) from None
        raise JudgementError(
            rules.MANIFEST_FILES if place == ("model_files",) else rules.MANIFEST_VERSION
        ) from None
