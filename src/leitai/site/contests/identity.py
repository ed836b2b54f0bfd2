"""Proof of identity: an entrant sends evidence, an organiser decides, and the evidence is deleted."""

from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Any

from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.contests.eligibility import reassess
from leitai.site.contests.files import kept_upload
from leitai.site.contests.models import Entrant, Identity
from leitai.site.contests.models.people import REASON_LENGTH
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard

EVIDENCE_MB = 10
EVIDENCE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".pdf")


def send_evidence(entrant: Entrant, upload: "File[Any]") -> None:
    """It takes the place of any evidence that still waits."""
    if PurePosixPath(upload.name or "").suffix.lower() not in EVIDENCE_SUFFIXES:
        raise RefusalError(_("Send a picture or a PDF file."))
    with kept_upload("evidence", upload, EVIDENCE_MB) as kept, locked(entrant.contest.scope):
        entrant.refresh_from_db()
        if not entrant.contest.verify_identity or entrant.identity == Identity.VERIFIED:
            raise RefusalError(_("No evidence is needed from you."), HTTPStatus.CONFLICT)
        _drop_evidence(entrant)
        entrant.evidence, entrant.evidence_name = kept.stored, kept.name
        entrant.identity, entrant.identity_note = Identity.PENDING, ""
        entrant.save()


def decide_identity(entrant: Entrant, verified: bool, actor: User, note: str = "") -> None:
    """An organiser may also vouch for someone who sent nothing."""
    with locked(entrant.contest.scope):
        entrant.refresh_from_db()
        _drop_evidence(entrant)
        entrant.identity = Identity.VERIFIED if verified else Identity.REJECTED
        entrant.identity_note = "" if verified else note.strip()[:REASON_LENGTH]
        entrant.save()
        action = gettext_noop("Verified the identity of %(user)s")
        if not verified:
            action = gettext_noop("Did not accept the identity of %(user)s")
        record(actor, action, entrant.contest.scope, user=entrant)
        reassess(entrant.team)


def _drop_evidence(entrant: Entrant) -> None:
    stored = entrant.evidence
    entrant.evidence = entrant.evidence_name = ""
    transaction.on_commit(lambda: discard(stored))
