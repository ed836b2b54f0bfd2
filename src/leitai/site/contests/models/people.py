"""Who takes part: entrants, their teams, and what organisers have granted them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from leitai.site.accounts.models import User
from leitai.site.contests.models.programme import Contest, Phase
from leitai.site.problems.brief import in_chinese

TEAM_NAME_LENGTH = 60
REASON_LENGTH = 300


class Bar(models.TextChoices):
    """What keeps a team from finals and prizes. Of several, the first is named."""

    DISQUALIFIED = "disqualified", _("Disqualified")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    STAFF = "staff", _("No prizes")
    UNVERIFIED = "unverified", _("Not verified")
    INCOMPLETE = "incomplete", _("Details missing")


class Identity(models.TextChoices):
    MISSING = "missing", _("No evidence yet")
    PENDING = "pending", _("Waiting for an organiser")
    VERIFIED = "verified", _("Verified")
    REJECTED = "rejected", _("Not accepted")


class Team(models.Model):
    """Every entrant is in exactly one. Until it is founded, it is one entrant under their own name."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=TEAM_NAME_LENGTH)
    folded_name = models.TextField()  # the same for names that people would confuse
    founded = models.BooleanField(default=False)
    proposed_name = models.CharField(max_length=TEAM_NAME_LENGTH, blank=True)  # while it awaits approval
    withdrawn = models.BooleanField(default=False)
    disqualification = models.CharField(max_length=REASON_LENGTH, blank=True)  # the reason
    bar = models.CharField(max_length=12, choices=Bar, blank=True)  # kept by `eligibility.reassess`

    class Meta:
        constraints = [models.UniqueConstraint("contest", "folded_name", name="one_team_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_eligible(self) -> bool:
        return not self.bar


class Entrant(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(User, models.CASCADE, related_name="entrants")
    team = models.ForeignKey(Team, models.CASCADE, related_name="members")
    joined_at = models.DateTimeField(auto_now_add=True)  # which is when they accepted the rules
    admitted = models.BooleanField(default=True)
    staff = models.BooleanField(default=False)
    details = models.JSONField(default=dict)  # answers by question, for organisers' eyes
    identity = models.CharField(max_length=10, choices=Identity, default=Identity.MISSING)
    identity_note = models.CharField(max_length=REASON_LENGTH, blank=True)  # why it was not accepted
    evidence = models.CharField(max_length=100, blank=True)  # a stored file, only until the decision
    evidence_name = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("contest", "user", name="one_entrant_per_user")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def answers(self) -> list[tuple[str, str]]:
        chinese = {one["text"]: one["text_zh"] for one in self.contest.questions} if in_chinese() else {}
        return [(chinese.get(question) or question, answer) for question, answer in self.details.items()]

    @property
    def unanswered(self) -> list[str]:
        required = (question["text"] for question in self.contest.questions if question["required"])
        return [question for question in required if not self.details.get(question)]


class TeamInvitation(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("team", "user", name="one_invitation_per_team_and_user")]

    def __str__(self) -> str:
        return f"{self.user} to {self.team}"


class Allowance(models.Model):
    """Extra time, or extra attempts, for one team in one phase."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="allowances")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="allowances")
    minutes = models.PositiveIntegerField(default=0)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("team", "phase", name="one_allowance_per_team_and_phase")]

    def __str__(self) -> str:
        return f"{self.team} in {self.phase}"
