"""What allauth asks of the site: who may register, and what mail is sent."""

import logging
from http import HTTPStatus
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from leitai.site.accounts.invitations import SESSION_KEY, invitation_of, redeem
from leitai.site.accounts.models import User
from leitai.site.pages.models import Registration, site_options
from leitai.site.refusal import RefusalError

logger = logging.getLogger(__name__)

# Messages that say only what the next page shows anyway.
UNSAID = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


def may_register(request: HttpRequest) -> bool:
    mode = site_options().registration
    if mode == Registration.OPEN:
        return True
    invitation = invitation_of(request)
    return invitation is not None and (mode == Registration.INVITATION or invitation.created_by_id is None)


def _admit(request: HttpRequest, user: User) -> None:
    """Spend the visitor's invitation. Two who race for its last use cannot both get in on it."""
    invitation = invitation_of(request)
    invited = invitation is not None and redeem(invitation, user)
    request.session.pop(SESSION_KEY, None)
    if not invited and site_options().registration != Registration.OPEN:
        raise RefusalError(_("This invitation has been used up. Ask for a new one."), HTTPStatus.FORBIDDEN)


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_register(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        with transaction.atomic():
            user.save()
            _admit(request, user)
        return user

    def should_send_confirmation_mail(self, request: HttpRequest, email_address: Any, signup: bool) -> bool:
        return bool(
            settings.SENDS_MAIL and super().should_send_confirmation_mail(request, email_address, signup)
        )

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not leave a newcomer with an error page and half an account."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent: %s. Check LEITAI_MAIL_URL.", error)
            messages.warning(self.request, _("The site could not send the mail. Tell an organiser."))

    def format_email_subject(self, subject: str) -> str:
        return f"[{site_options().name}] {subject}"

    def add_message(
        self, request: HttpRequest, level: int = messages.INFO, template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if template not in UNSAID:
            super().add_message(request, level, template or None, *args, **kwargs)


class Identities(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Signing in with OIDC for the first time is registering, and follows the same rule."""

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> User:
        with transaction.atomic():
            user: User = super().save_user(request, sociallogin, form)
            if form is None:  # with a form, Accounts.save_user has done it
                _admit(request, user)
        return user
