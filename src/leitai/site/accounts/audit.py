"""The log of what organisers and authors did."""

from leitai.site.accounts.models import AuditEntry, User


def record(actor: User | None, action: str, scope: str = "", **details: object) -> None:
    """Mark `action` with gettext_noop, and give it a %(blank)s for each detail. Readers get it translated."""
    AuditEntry.objects.create(
        actor=actor, action=action, scope=scope, details={key: str(value) for key, value in details.items()}
    )
