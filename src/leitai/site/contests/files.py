"""Storing a file that is no submission, such as evidence, slides or a phase's download."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.core.files import File
from django.utils.translation import gettext as _

from leitai.site.refusal import RefusalError
from leitai.site.storage import discard, receive, scratch, store

NAME_LENGTH = 200


@dataclass(frozen=True)
class Kept:
    stored: str
    name: str
    size: int


@contextmanager
def kept_upload(kind: str, upload: "File[Any]", limit_mb: float) -> Iterator[Kept]:
    """The file stays only if the block, which writes the row that names it, succeeds."""
    if not upload.size:
        raise RefusalError(_("The file is empty."))
    if upload.size > limit_mb * 2**20:
        reason = _("The file is larger than %(limit)s MB.") % {"limit": limit_mb}
        raise RefusalError(reason, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    with scratch() as folder:
        stored = store(kind, receive(upload, folder / "upload"))
    try:
        yield Kept(stored, (upload.name or kind)[-NAME_LENGTH:], upload.size)
    except BaseException:
        discard(stored)
        raise
