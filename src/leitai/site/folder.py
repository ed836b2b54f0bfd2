"""The data folder, which only its owner can read, and the secret key kept in it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

from leitai.errors import LeitaiError

DEFAULT_FOLDER = "leitai-data"
OWNER_ONLY = 0o700
KEY_FILE = "secret-key"
KEY_BYTES = 48


def data_folder() -> Path:
    named = os.environ.get("LEITAI_DATA", "").strip('"')  # cmd.exe and Docker's --env-file keep the quotes
    return Path(named or DEFAULT_FOLDER).expanduser().resolve()


def secret_key() -> str:
    """The key that signs sessions, or nothing while the folder has not been made."""
    stored = data_folder() / KEY_FILE
    return stored.read_text(encoding="ascii").strip() if stored.exists() else ""


def setup_lock() -> FileLock:
    """Held while a process makes the folder's contents, since several may start at once."""
    return FileLock(data_folder() / "setup.lock")


def make_data_folder() -> None:
    folder = data_folder()
    if folder.is_file():
        raise LeitaiError(f"{folder} is a file. Set LEITAI_DATA to a folder.")
    folder.mkdir(mode=OWNER_ONLY, parents=True, exist_ok=True)
    with setup_lock():
        if not secret_key():
            folder.chmod(OWNER_ONLY)
            (folder / KEY_FILE).write_text(secrets.token_urlsafe(KEY_BYTES), encoding="ascii")
        for name in ("cache", "scratch"):
            (folder / name).mkdir(exist_ok=True)
