"""API tokens: issuing them, and knowing a user by one."""

import hashlib
import secrets
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from leitai.site.accounts.models import Token, User

TOKEN_BYTES = 24
NOTE_USE_EVERY = timedelta(minutes=10)  # so that polling does not write


def issue_token(user: User, name: str) -> str:
    """The token's text, which nobody can see again."""
    text = f"lt_{secrets.token_hex(TOKEN_BYTES)}"
    Token.objects.create(user=user, name=name, digest=_digest(text), ending=text[-4:])
    return text


def holder_of(text: str) -> User | None:
    try:
        token = Token.objects.select_related("user").get(digest=_digest(text), user__is_active=True)
    except Token.DoesNotExist:
        return None
    now = timezone.now()
    if token.used_at is None or now - token.used_at > NOTE_USE_EVERY:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.user


def _digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := holder_of(token):
            request.user = user
        return user


def _stranger(request: HttpRequest) -> bool:
    return "Authorization" not in request.headers


# For `auth=` on an endpoint that anyone may read. A wrong token is still refused.
OPEN_TO_ALL = [Bearer(), _stranger]
