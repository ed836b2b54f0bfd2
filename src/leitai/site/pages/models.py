"""The options that organisers set in the browser."""

import time
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

REREAD_SECONDS = 1.0


class Registration(models.TextChoices):
    OPEN = "open", _("Open to all")
    INVITATION = "invitation", _("By invitation")
    CLOSED = "closed", _("Closed: organisers add every user")


class Options(models.Model):
    """There is one row at most."""

    name = models.CharField(_("Name of the site"), max_length=40, default="Leitai")
    welcome = models.TextField(_("Welcome text"), max_length=5000, blank=True)
    registration = models.CharField(
        _("Registration"), max_length=10, choices=Registration, default=Registration.OPEN
    )
    time_zone = models.CharField(_("Time zone"), max_length=60, default="UTC")
    uploads_per_minute = models.PositiveIntegerField(_("Uploads per user and minute"), default=60)
    posts_per_minute = models.PositiveIntegerField(_("Posts per user and minute"), default=6)

    def __str__(self) -> str:
        return self.name


@dataclass
class _Copy:
    options: Options | None = None
    read_at: float = 0.0


_copy = _Copy()


def site_options() -> Options:
    """Every request needs them, so each process keeps its copy for a moment."""
    options = _copy.options
    if options is None or time.monotonic() - _copy.read_at > REREAD_SECONDS:
        options = Options.objects.first() or Options(pk=1)
        _copy.options, _copy.read_at = options, time.monotonic()
    return options


def forget_options() -> None:
    _copy.options = None
