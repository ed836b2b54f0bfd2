"""A contest, its phases, and the problems and downloads of each."""

from urllib.parse import quote
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leitai.site.problems.brief import in_chinese
from leitai.site.problems.models import SLUG_LENGTH, TITLE_LENGTH, Problem

PHASE_NAME_LENGTH = 100
BY_SCORE = "score"


class Counts(models.TextChoices):
    BEST = "best", _("The one with the best public score")
    LATEST = "latest", _("The latest one that has a score")
    CHOSEN = "chosen", _("The one that the team chooses, or else its best")


class Contest(models.Model):
    slug = models.CharField(_("Short name"), max_length=SLUG_LENGTH, unique=True)
    title = models.CharField(_("Title"), max_length=TITLE_LENGTH)
    title_zh = models.CharField(_("Title in Chinese"), max_length=TITLE_LENGTH, blank=True)
    description = models.TextField(_("Description"), blank=True)
    description_zh = models.TextField(_("Description in Chinese"), blank=True)
    rules = models.TextField(_("Rules"), blank=True)
    rules_zh = models.TextField(_("Rules in Chinese"), blank=True)
    timezone = models.CharField(_("Time zone"), max_length=60, default="UTC")
    published = models.BooleanField(default=False)
    demonstration = models.BooleanField(default=False)

    counts = models.CharField(_("Submission that counts"), max_length=10, choices=Counts, default=Counts.BEST)
    team_size = models.PositiveIntegerField(_("Largest team"), default=1)
    teams_until = models.DateTimeField(_("Teams can change until"), null=True, blank=True)
    approve_teams = models.BooleanField(_("An organiser approves each team"), default=False)
    approve_entrants = models.BooleanField(_("An organiser admits each entrant"), default=False)
    verify_identity = models.BooleanField(_("Entrants must prove their identity"), default=False)
    questions = models.JSONField(default=list, blank=True)  # asked at registration: text, text_zh, required
    discussion = models.BooleanField(_("Its problems can be discussed while it runs"), default=True)
    practice = models.BooleanField(_("Its problems open for practice when it ends"), default=False)
    end = models.DateTimeField(_("End, if later than the last phase"), null=True, blank=True)
    # Worked out by `schedule.settle`. It ends once every phase and all extra time have; None is never.
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return (in_chinese() and self.title_zh) or self.title

    def get_absolute_url(self) -> str:
        return f"/contests/{quote(self.slug)}/"

    @property
    def scope(self) -> str:
        """Names its submissions, its part of the audit log, and the lock on its teams and quotas."""
        return f"contest:{self.slug}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def shown_description(self) -> str:
        return (in_chinese() and self.description_zh) or self.description or self.description_zh

    @property
    def shown_rules(self) -> str:
        return (in_chinese() and self.rules_zh) or self.rules or self.rules_zh

    @property
    def has_started(self) -> bool:
        return self.starts_at is not None and self.starts_at <= timezone.now()

    @property
    def has_ended(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()


class Phase(models.Model):
    """It holds the instant of its start, and not that of its end."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="phases")
    name = models.CharField(_("Name"), max_length=PHASE_NAME_LENGTH)
    name_zh = models.CharField(_("Name in Chinese"), max_length=PHASE_NAME_LENGTH, blank=True)
    start = models.DateTimeField(_("Start"))
    end = models.DateTimeField(_("End"), null=True, blank=True)
    per_day = models.PositiveIntegerField(_("Attempts a day"), null=True, blank=True)
    total = models.PositiveIntegerField(_("Attempts in all"), null=True, blank=True)
    shared_limits = models.BooleanField(_("Its problems share these attempts"), default=False)
    requires = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("Needs a score in")
    )
    requires_score = models.FloatField(_("Score needed there"), null=True, blank=True)
    freeze = models.DateTimeField(_("Freeze the board at"), null=True, blank=True)
    release = models.DateTimeField(_("Release the final scores at"), null=True, blank=True)
    released = models.BooleanField(default=False)

    class Meta:
        ordering = ["start", "id"]
        constraints = [models.UniqueConstraint("contest", "name", name="one_phase_per_name")]

    def __str__(self) -> str:
        return (in_chinese() and self.name_zh) or self.name

    @property
    def has_started(self) -> bool:
        return self.start <= timezone.now()

    @property
    def has_ended(self) -> bool:
        return self.end is not None and self.end <= timezone.now()

    @property
    def is_open(self) -> bool:
        return self.has_started and not self.has_ended

    @property
    def is_frozen(self) -> bool:
        return self.freeze is not None and self.freeze <= timezone.now() and not self.released


class Track(models.Model):
    """One problem in one phase."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="tracks")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="tracks")
    name = models.CharField(max_length=SLUG_LENGTH)  # the problem's slug, unless its folder's name was taken
    weight = models.FloatField(_("Weight"), default=1)
    per_day = models.PositiveIntegerField(_("Attempts a day"), null=True, blank=True)  # or else the phase's
    total = models.PositiveIntegerField(_("Attempts in all"), null=True, blank=True)
    ranking = models.CharField(max_length=40, default=BY_SCORE)  # a key of `counting.rankings`
    # The scale of that ranking when the board was last built.
    higher_is_better = models.BooleanField(default=True)
    percentage = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("phase", "problem", name="one_track_per_phase_and_problem")]

    def __str__(self) -> str:
        return str(self.problem)

    @property
    def missing_is_zero(self) -> bool:
        """Whether it is scored from 0 up to 100, so that having no result is like having the worst."""
        return self.percentage and self.higher_is_better


class Download(models.Model):
    """A file that entrants can fetch once its phase has opened."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="downloads")
    name = models.CharField(max_length=200)
    stored = models.CharField(max_length=100)
    size = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("phase", "name", name="one_download_per_name")]

    def __str__(self) -> str:
        return self.name


class LoadedContest(models.Model):
    """Remembers an example that was once loaded, so that a removed one does not come back by itself."""

    slug = models.CharField(max_length=SLUG_LENGTH, primary_key=True)

    def __str__(self) -> str:
        return self.slug
