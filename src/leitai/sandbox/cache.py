"""Where this user's runtimes and locks are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(*parts: str) -> Path:
    folder = Path(os.environ.get("LEITAI_CACHE") or user_cache_path("leitai"), *parts).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder
