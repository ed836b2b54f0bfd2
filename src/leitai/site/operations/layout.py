"""What a backup holds. It is a ZIP that does not depend on the kind of database or of storage."""

import zipfile
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from leitai.errors import LeitaiError

MANIFEST = "leitai-backup.json"
KEY = "secret-key"
FILES = "files/"
TABLES = "tables/"

Migration = tuple[str, str]  # an app, and the name of one of its migrations


class Manifest(BaseModel):
    format: Literal[1] = 1
    release: str
    taken_at: datetime
    migrations: list[Migration]  # those that had been applied, which fixes the tables' columns
    rows: int
    files: int


def read_manifest(path: Path) -> Manifest:
    try:
        with zipfile.ZipFile(path) as archive:
            return Manifest.model_validate_json(archive.read(MANIFEST))
    except (zipfile.BadZipFile, KeyError):
        raise LeitaiError(f"{path} is not a whole backup. Give a file that `leitai backup` wrote.") from None
    except ValidationError:
        raise LeitaiError(f"{path} was written by a newer Leitai. Upgrade, then restore it.") from None
