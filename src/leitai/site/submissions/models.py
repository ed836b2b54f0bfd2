"""A submission, each judgement of it, rejudges, and faults that need an organiser."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leitai.judge import Verdict
from leitai.site.accounts.models import User
from leitai.site.problems.brief import in_chinese
from leitai.site.problems.models import Problem, Version

FAULTS_BEFORE_HOLD = 3
# For `filter`: what is waiting, and what saw the hidden inputs. A cancelled upload or a trial is free.
COSTS_ATTEMPT = (
    Q(trial=False)
    & ~Q(status="cancelled")
    & ~Q(verdict__in=[verdict.value for verdict in Verdict if not verdict.costs_attempt])
)
# For `filter`: what has a score that may stand on a board.
RANKED = Q(trial=False, voided=False, verdict=Verdict.OK.value)


class Status(models.TextChoices):
    QUEUED = "queued", _("Queued")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    CANCELLED = "cancelled", _("Cancelled")


class Submission(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="submissions")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="submissions")
    created_at = models.DateTimeField(default=timezone.now)
    trial = models.BooleanField(default=False)
    scope = models.CharField(max_length=100, blank=True)  # such as "contest:spring"; none for practice
    listed = models.BooleanField(default=True)  # in public lists, on the problem's board, and for points
    released = models.BooleanField(default=False)  # whether the private score is the one shown
    resamples = models.PositiveIntegerField(default=0)

    upload = models.CharField(max_length=100)
    filename = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    voided = models.BooleanField(default=False)
    void_reason = models.CharField(max_length=300, blank=True)
    # The judgement that counts, and copies of what lists need from it.
    judgement = models.ForeignKey("Judgement", models.SET_NULL, null=True, related_name="+")
    version = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")  # none for a trial
    verdict = models.CharField(max_length=3, blank=True)
    public_score = models.FloatField(null=True)
    private_score = models.FloatField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "problem", "id"]),
            models.Index(fields=["user", "created_at"]),
            models.Index(fields=["verdict", "id"]),
            models.Index(fields=["problem", "verdict", "id"]),
            models.Index(fields=["id"], condition=Q(listed=True), name="listed_submissions"),
            models.Index(fields=["problem", "id"], condition=Q(listed=True), name="listed_by_problem"),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return f"/submissions/{self.pk}/"

    @property
    def shown_score(self) -> float | None:
        return self.private_score if self.released else self.public_score

    @property
    def unfinished(self) -> bool:
        return self.status in (Status.QUEUED, Status.RUNNING)

    @property
    def job_subject(self) -> str:
        return f"submission:{self.pk}"


class Rejudge(models.Model):
    """Judges submissions again in the background. Their results then all change at one moment."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="rejudges")
    started_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    whole_problem = models.BooleanField(default=True)
    automatic = models.BooleanField(default=True)  # whether it switches by itself once it is complete
    finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"rejudge:{self.pk}"

    def get_absolute_url(self) -> str:
        return f"/rejudges/{self.pk}/"


class Judgement(models.Model):
    """Made empty with its job, and filled in once. That is how a job run twice gives one result."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="judgements")
    rejudge = models.ForeignKey(Rejudge, models.CASCADE, null=True, db_index=False, related_name="judgements")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    starts = models.PositiveIntegerField(default=0)
    verdict = models.CharField(max_length=3, blank=True)
    reason_en = models.TextField(blank=True)
    reason_zh = models.TextField(blank=True)
    public_score = models.FloatField(null=True)
    public_metrics = models.JSONField(default=dict)
    charts = models.JSONField(default=list)
    public_replicates = models.BinaryField(default=b"")  # float32, little-endian
    # An entrant sees the rest only for a trial, and the private score and metrics once they are released.
    private_score = models.FloatField(null=True)
    private_metrics = models.JSONField(default=dict)
    private_replicates = models.BinaryField(default=b"")
    seconds = models.FloatField(default=0)
    memory_mb = models.FloatField(default=0)
    detail = models.TextField(blank=True)
    parts = models.JSONField(default=list)
    log = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["rejudge", "verdict"])]

    def __str__(self) -> str:
        return self.reason_zh if in_chinese() else self.reason_en


class Fault(models.Model):
    """Judgements of one user's uploads that failed on the site's side, since an organiser last looked.

    They cost no attempt, so without the hold an entrant could probe the hidden data through them for free.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="+")
    count = models.PositiveIntegerField(default=0)
    latest = models.ForeignKey(Submission, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("user", "problem", name="one_fault_per_user_and_problem")]

    def __str__(self) -> str:
        return f"{self.user} on {self.problem}"

    @property
    def holds(self) -> bool:
        return self.count >= FAULTS_BEFORE_HOLD
