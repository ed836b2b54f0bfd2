"""A problem's downloads and pictures."""

import shutil
from pathlib import Path, PurePosixPath

from django.db import transaction

from leitai.judge.problem import files_under, is_clutter
from leitai.site.pages.markup import pictures_in
from leitai.site.problems.models import Attachment, Problem
from leitai.site.storage import IMAGE_TYPES, discard, scratch, store

SECRET_FOLDERS = ("test", "solutions")


def stored_attachment(name: str, source: Path, *, is_folder: bool = False) -> Attachment:
    return Attachment(
        name=name, stored=store("attachments", source), size=source.stat().st_size, is_folder=is_folder
    )


def attachments_in(folder: Path, statements: list[str]) -> list[Attachment]:
    """What public/ holds, each of its folders as one ZIP, and the pictures that the statements show."""
    found = {}
    for path in sorted((folder / "public").glob("*")):
        if path.is_file() and not is_clutter(path.name):
            found[f"public/{path.name}"] = stored_attachment(f"public/{path.name}", path)
        elif path.is_dir() and files_under(path) and not path.with_name(f"{path.name}.zip").exists():
            with scratch() as packing:
                archive = Path(shutil.make_archive(str(packing / "folder"), "zip", path))
                name = f"public/{path.name}.zip"
                found[name] = stored_attachment(name, archive, is_folder=True)
    for name in {name for text in statements for name in pictures_in(text)} - found.keys():
        if _may_show(PurePosixPath(name)) and (folder / name).is_file():
            found[name] = stored_attachment(name, folder / name)
    return list(found.values())


def _may_show(path: PurePosixPath) -> bool:
    inside = not path.is_absolute() and ".." not in path.parts
    return path.suffix.lower() in IMAGE_TYPES and inside and path.parts[0] not in SECRET_FOLDERS


def attach(problem: Problem, attachment: Attachment) -> None:
    """Add a file, in place of any that has its name."""
    with transaction.atomic():
        detach(problem, attachment.name)
        attachment.problem = problem
        attachment.save()


def detach(problem: Problem, name: str) -> None:
    if attachment := problem.attachments.filter(name=name).first():
        attachment.delete()
        transaction.on_commit(lambda: discard(attachment.stored))
