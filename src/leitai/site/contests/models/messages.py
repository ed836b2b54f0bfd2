"""What a team asks the organisers in private."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from leitai.site.accounts.models import User
from leitai.site.contests.models.people import Team

MESSAGE_LENGTH = 10_000


class Clarification(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="clarifications")
    asker = models.ForeignKey(User, models.CASCADE, related_name="+")
    question = models.TextField(_("Your question"), max_length=MESSAGE_LENGTH)
    answer = models.TextField(_("Answer"), max_length=MESSAGE_LENGTH, blank=True)
    public = models.BooleanField(default=False)  # shown to all, without the asker's name
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.question
