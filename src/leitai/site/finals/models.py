"""A contest's finals, the teams in them, and reviewers' marks."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from leitai.site.accounts.models import User
from leitai.site.contests.models import Contest, Phase, Team
from leitai.site.problems.brief import in_chinese


class Stage(models.TextChoices):
    WAITING = "waiting", _("Not begun")
    REVIEW = "review", _("Review")
    DEFENCE = "defence", _("Defence")
    DONE = "done", _("Decided")


MARKED_STAGES = (Stage.REVIEW, Stage.DEFENCE)


@dataclass(frozen=True)
class Criterion:
    name: str
    points: float
    name_zh: str = ""

    def __str__(self) -> str:
        return (in_chinese() and self.name_zh) or self.name


class Finals(models.Model):
    contest = models.OneToOneField(Contest, models.CASCADE, related_name="finals")
    phase = models.ForeignKey(Phase, models.RESTRICT, related_name="+", verbose_name=_("Leaderboard"))
    top = models.PositiveIntegerField(_("Teams invited to the review"), default=20)
    finalists = models.PositiveIntegerField(_("Finalists"), default=10)
    deadline = models.DateTimeField(_("Code and slides are due by"))
    board_weight = models.FloatField(_("Weight of the leaderboard"), default=50)
    review_weight = models.FloatField(_("Weight of the review"), default=20)
    defence_weight = models.FloatField(_("Weight of the defence"), default=30)
    rubrics = models.JSONField(default=dict)  # by stage, the fields of each Criterion
    reviewers = models.ManyToManyField(User, related_name="+")
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.WAITING)

    def __str__(self) -> str:
        return f"Finals of {self.contest.slug}"

    def get_absolute_url(self) -> str:
        return f"{self.contest.get_absolute_url()}finals/"

    def rubric(self, stage: str) -> list[Criterion]:
        return [Criterion(**one) for one in self.rubrics.get(stage, [])]

    @property
    def shares(self) -> dict[str, float]:
        """The weights, as parts of one."""
        weights = {"board": self.board_weight, "review": self.review_weight, "defence": self.defence_weight}
        return {name: weight / sum(weights.values()) for name, weight in weights.items()}


class Candidate(models.Model):
    """A team that was invited to the review. It is kept, with its files, if it loses its place."""

    finals = models.ForeignKey(Finals, models.CASCADE, related_name="candidates")
    team = models.OneToOneField(Team, models.CASCADE, related_name="candidate")
    active = models.BooleanField(default=True)
    finalist = models.BooleanField(default=False)
    own_deadline = models.DateTimeField(null=True)  # for a team that came in late
    files = models.JSONField(default=dict)  # by "code" and "slides": stored, name, size

    def __str__(self) -> str:
        return self.team.name

    @property
    def complete(self) -> bool:
        return "code" in self.files and "slides" in self.files


class Mark(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="marks")
    reviewer = models.ForeignKey(User, models.CASCADE, related_name="+")
    stage = models.CharField(max_length=8, choices=Stage)
    points = models.JSONField()  # one number for each criterion, in order
    comment = models.TextField(blank=True)  # for reviewers and organisers

    class Meta:
        constraints = [models.UniqueConstraint("candidate", "reviewer", "stage", name="one_mark_per_stage")]

    def __str__(self) -> str:
        return f"{self.reviewer} on {self.candidate}"
