"""Users, API tokens, invitations, and the log of what organisers did."""

import secrets
from collections.abc import Callable
from urllib.parse import quote

from django.contrib.auth.models import AbstractUser
from django.core.validators import MaxLengthValidator, RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

NAME_LENGTH = 40
USERNAME_RULES: list[Callable[[str], None]] = [
    RegexValidator(
        r"^\w[\w.-]*\Z",
        _("Use letters, digits, dots, hyphens and underscores, and start with a letter or a digit."),
    ),
    MaxLengthValidator(NAME_LENGTH),
]


class Role(models.TextChoices):
    ENTRANT = "entrant", _("Entrant")
    AUTHOR = "author", _("Author")
    ORGANISER = "organiser", _("Organiser")


class User(AbstractUser):
    role = models.CharField(_("Role"), max_length=10, choices=Role, default=Role.ENTRANT)
    full_name = models.CharField(_("Full name"), max_length=100, blank=True)  # for organisers' eyes
    avatar = models.CharField(max_length=100, blank=True)
    signature = models.TextField(_("Signature"), max_length=1000, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name_in_any_case")]

    def get_absolute_url(self) -> str:
        return profile_url(self.username)

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def is_author(self) -> bool:
        return self.role != Role.ENTRANT


def profile_url(username: str) -> str:
    return f"/users/{quote(username)}/"


class Token(models.Model):
    """Only its digest is kept, so the database cannot give a token away."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("Name"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


def new_code() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code)
    role = models.CharField(_("Role"), max_length=10, choices=Role, default=Role.ENTRANT)
    uses_left = models.PositiveIntegerField(_("Number of people"), default=1)
    note = models.CharField(_("Note"), max_length=100, blank=True)
    expires_at = models.DateTimeField(null=True)
    created_by = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+"
    )  # none: the founding one

    def __str__(self) -> str:
        return self.note or self.role

    def get_absolute_url(self) -> str:
        return f"/invitations/{self.code}/"


class AuditEntry(models.Model):
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=200)  # a translatable sentence, with blanks for `details`
    details = models.JSONField(default=dict)
    scope = models.CharField(max_length=100, blank=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(gettext(self.action) % self.details)
