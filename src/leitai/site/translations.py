"""Compiles every app's locale/<language>.po into the cache, so that no compiled copy can go stale."""

import hashlib
from importlib.resources import files
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import to_locale


def catalogue_of(app: str, language: str) -> Path:
    return Path(str(files(app))) / "locale" / f"{to_locale(language)}.po"


def compile_translations() -> None:
    for language, _ in settings.LANGUAGES:
        sources = [path for app in settings.SITE_APPS if (path := catalogue_of(app, language)).exists()]
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
        folder = Path(settings.LOCALE_PATHS[0]) / to_locale(language) / "LC_MESSAGES"
        stamp = folder / "sources.sha256"
        if sources and not (stamp.exists() and stamp.read_text() == digest):
            folder.mkdir(parents=True, exist_ok=True)
            _merged(sources).save_as_mofile(str(folder / "django.mo"))
            stamp.write_text(digest)


def _merged(sources: list[Path]) -> polib.POFile:
    merged = polib.pofile(str(sources[0]))
    for source in sources[1:]:
        merged.extend(polib.pofile(str(source)))
    return merged
