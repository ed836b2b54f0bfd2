"""The entrant's download: a problem folder that `leitai judge` accepts, and that holds nothing hidden."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path
from typing import IO

import tomli_w
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404

from leitai.judge.problem import PINS_FILE, SETTINGS_FILE, files_under
from leitai.site.problems import cache
from leitai.site.problems.models import Attachment, Problem, Version
from leitai.site.storage import send

# Named one by one, so that nothing else an author left in the folder can go out.
SHARED_FOLDERS = ("samples", "scorer")


def kit_response(problem: Problem) -> FileResponse:
    if (version := problem.version) is None:
        raise Http404
    settings = problem.settings.model_dump(mode="json", exclude_none=True)
    texts = {str(statement): statement.text for statement in problem.statements.exclude(text="")}
    texts[SETTINGS_FILE] = tomli_w.dumps({key: value for key, value in settings.items() if value != {}})
    if version.pins:
        texts[PINS_FILE] = version.pins
    attachments = list(problem.attachments.order_by("name"))
    content = json.dumps([version.digest, texts, [one.stored for one in attachments]], sort_keys=True)
    key = f"kit-{hashlib.sha256(content.encode()).hexdigest()}"
    kit = cache.cached(key, lambda path: _write(path, version, texts, attachments))
    return send(kit.open("rb"), f"{problem.slug}.zip")


def _write(path: Path, version: Version, texts: dict[str, str], attachments: list[Attachment]) -> None:
    folder = cache.folder_of(version)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as kit:
        for name, text in texts.items():
            kit.writestr(name, text)
        for shared in SHARED_FOLDERS:
            for name in files_under(folder / shared):
                kit.write(folder / shared / name, f"{shared}/{name}")
        for attachment in attachments:
            _add(kit, attachment)


def _add(kit: zipfile.ZipFile, attachment: Attachment) -> None:
    """A folder of public/ goes back to being a folder."""
    with default_storage.open(attachment.stored) as stored:
        if attachment.is_folder:
            with zipfile.ZipFile(stored) as folder:
                for entry in folder.infolist():
                    if not entry.is_dir():
                        name = f"{attachment.name.removesuffix('.zip')}/{entry.filename}"
                        _copy(folder.open(entry), kit, name, entry.file_size)
        else:
            _copy(stored, kit, attachment.name, attachment.size)


def _copy(source: IO[bytes], kit: zipfile.ZipFile, name: str, size: int) -> None:
    if name not in kit.NameToInfo:
        with source, kit.open(name, "w", force_zip64=size > zipfile.ZIP64_LIMIT // 2) as target:
            shutil.copyfileobj(source, target)
