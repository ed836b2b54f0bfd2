"""A prize, and each award of it."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from leitai.site.accounts.models import new_code
from leitai.site.contests.models import Contest, Phase, Team
from leitai.site.problems.brief import in_chinese


class Prize(models.Model):
    """One with no places is given by hand, as a jury's special prize is."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="prizes")
    name = models.CharField(_("Name"), max_length=100)
    name_zh = models.CharField(_("Name in Chinese"), max_length=100, blank=True)
    reward = models.CharField(_("Reward"), max_length=200, blank=True)
    first = models.PositiveIntegerField(_("From place"), null=True, blank=True)
    last = models.PositiveIntegerField(_("To place"), null=True, blank=True)
    phase = models.ForeignKey(  # none: by the contest's final order
        Phase, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("Decided by")
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return (in_chinese() and self.name_zh) or self.name

    @property
    def places(self) -> str:
        if self.first is None:
            return ""
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


class Award(models.Model):
    """It keeps its own copy of all that its certificate says, and stays, marked, when it is revoked."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="awards")
    prize = models.ForeignKey(Prize, models.SET_NULL, null=True, related_name="awards")
    team = models.ForeignKey(Team, models.CASCADE, related_name="awards")
    code = models.CharField(max_length=32, unique=True, default=new_code)
    place = models.PositiveIntegerField(null=True)
    wording = models.JSONField()  # contest, contest_zh, prize, prize_zh, team, recipients
    issued_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["prize", "place", "id"]

    def __str__(self) -> str:
        return self._said("prize")

    def get_absolute_url(self) -> str:
        return f"/certificates/{self.code}/"

    @property
    def contest_title(self) -> str:
        return self._said("contest")

    def _said(self, key: str) -> str:
        return str((in_chinese() and self.wording[f"{key}_zh"]) or self.wording[key])
