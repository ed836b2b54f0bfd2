"""Invitations: links that let people register, or give them a role."""

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from leitai.site.accounts.models import Invitation, Role, User
from leitai.site.locks import locked

SESSION_KEY = "invitation"


def usable() -> QuerySet[Invitation]:
    """An invitation lapses when its sender stops being an organiser, the founding one when there is any."""
    live = Invitation.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), uses_left__gt=0)
    if User.objects.filter(role=Role.ORGANISER, is_active=True).exists():
        return live.filter(created_by__role=Role.ORGANISER, created_by__is_active=True)
    return live.filter(created_by=None)


def founding_invitation() -> Invitation | None:
    """The way in for the first organiser, while there is none."""
    with locked("roles"):
        if User.objects.filter(role=Role.ORGANISER, is_active=True).exists():
            return None
        return usable().first() or Invitation.objects.create(role=Role.ORGANISER)


def invitation_of(request: HttpRequest) -> Invitation | None:
    """The invitation whose link this visitor has opened."""
    code = request.session.get(SESSION_KEY)
    return usable().filter(code=code).first() if code else None


def redeem(invitation: Invitation, user: User) -> bool:
    """Spend one use on a user, whose role it can raise but never lower."""
    with locked("roles"):
        if not usable().filter(pk=invitation.pk).update(uses_left=F("uses_left") - 1):
            return False
        user.role = max(user.role, invitation.role, key=Role.values.index)
        user.save(update_fields=["role"])
    return True
