"""A contest's entries, and the rows of its boards."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from leitai.site.contests.models.people import Team
from leitai.site.contests.models.programme import Phase, Track
from leitai.site.submissions.models import Submission


class View(models.TextChoices):
    """The boards that a phase keeps. `board.reading.view_for` says who gets which."""

    PUBLIC = "public", _("Public scores")
    FROZEN = "frozen", _("Public scores at the freeze")
    PRIVATE = "private", _("Final scores")


class Entry(models.Model):
    """A submission's part in a contest."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="entry")
    track = models.ForeignKey(Track, models.CASCADE, db_index=False, related_name="entries")
    team = models.ForeignKey(Team, models.CASCADE, related_name="entries")
    created_at = models.DateTimeField()
    fingerprint = models.CharField(max_length=64)  # of the files inside, whatever their names and dates
    chosen = models.BooleanField(default=False)
    granted = models.BooleanField(default=False)  # it used an extra attempt, which no limit counts
    # Its first verdict settles whether it cost an attempt, so that no rejudge moves a quota.
    settled = models.BooleanField(default=False)
    refunded = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["track", "team", "created_at"])]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Row(models.Model):
    """A team's line on one board, kept up to date as results arrive so that reading a board is one scan."""

    phase = models.ForeignKey(Phase, models.CASCADE, db_index=False, related_name="rows")
    view = models.CharField(max_length=7, choices=View)
    team = models.ForeignKey(Team, models.CASCADE, related_name="rows")
    key = models.CharField(max_length=80)  # sorts the board, best first
    score = models.FloatField()
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    p_value = models.FloatField(null=True)  # of the paired test against the row above
    uploaded_at = models.DateTimeField()  # of the last submission among those that count
    scores = models.JSONField()  # one for each track, in order; null where the team has none
    submissions = models.JSONField()  # likewise, the ids of those that count

    class Meta:
        indexes = [models.Index(fields=["phase", "view", "key"])]
        constraints = [models.UniqueConstraint("team", "phase", "view", name="one_row_per_team_and_board")]

    def __str__(self) -> str:
        return f"{self.team}: {self.score}"


class Replicates(models.Model):
    """A row's score under each bootstrap resample. They lie apart, because they would slow every scan."""

    row = models.OneToOneField(Row, models.CASCADE, primary_key=True, related_name="replicates")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Replicates of row {self.pk}"
