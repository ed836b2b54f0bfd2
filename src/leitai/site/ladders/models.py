"""A ladder, the agents that play on a track, and their games."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leitai.judge import Verdict
from leitai.judge.game import game_class
from leitai.judge.plugins import plugins
from leitai.ranking.elo import START_RATING
from leitai.ranking.ladder import DEFAULT_SETTLING
from leitai.site.contests.models import Contest, Entry, Team, Track
from leitai.site.problems.brief import in_chinese

HOUSE_NAME_LENGTH = 60
CLOSED_DAYS = 14.0
MODELS_KEPT = 10
REPLAYS_KEPT = 1000


class Period(models.TextChoices):
    WAITING = "waiting", _("Not open yet")
    OPEN = "open", _("Open period")
    FROZEN = "frozen", _("Frozen")
    CLOSED = "closed", _("Closed period")
    OVER = "over", _("Last games")  # only for entries that have had too few


class Purpose(models.TextChoices):
    LIVE = "live"  # moves the Elo ratings
    FINAL = "final"  # goes into the final order
    REVIEW = "review"  # is for people to watch and judge


class State(models.TextChoices):
    WAITING = "waiting"
    STARTED = "started"  # it has a job
    DONE = "done"


class Ladder(models.Model):
    track = models.OneToOneField(Track, models.CASCADE, primary_key=True, related_name="ladder")
    closed_days = models.FloatField(_("Days of the closed period"), default=CLOSED_DAYS)
    keep = models.PositiveIntegerField(_("Models that a team keeps"), default=MODELS_KEPT)
    margin = models.FloatField(_("A rating has settled within"), default=DEFAULT_SETTLING.margin)
    most_games = models.PositiveIntegerField(
        _("Or after this many games"), default=DEFAULT_SETTLING.most_games
    )
    replays = models.PositiveIntegerField(_("Replays kept"), default=REPLAYS_KEPT)
    paused = models.BooleanField(default=False)
    # The period for which the games are planned. Whatever calls for a new plan clears it and counts a change.
    planned_for = models.CharField(max_length=10, choices=Period, blank=True)
    changes = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.track.phase}: {self.track}"

    def get_absolute_url(self) -> str:
        return f"{self.contest.get_absolute_url()}ladders/{self.pk}/"

    @property
    def contest(self) -> Contest:
        return self.track.phase.contest

    @property
    def games(self) -> "GameQuery":
        return Game.objects.filter(track=self.pk, purpose__in=[Purpose.LIVE, Purpose.FINAL])


class ContenderQuery(models.QuerySet["Contender"]):
    def valid(self) -> "ContenderQuery":
        """Without voided entries, those that failed a rejudge, and those of disqualified teams."""
        scored = Q(entry__submission__voided=False, entry__submission__verdict=Verdict.OK.value)
        return self.filter(Q(entry=None) | (scored & Q(entry__team__disqualification="")))

    def playing(self) -> "ContenderQuery":
        return self.valid().filter(retired=False)


class Contender(models.Model):
    """A team's entry, or else an agent of the house, which has a name and a file of its own."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="contenders")
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="contender")
    name = models.CharField(max_length=HOUSE_NAME_LENGTH, blank=True)
    stored = models.CharField(max_length=100, blank=True)
    retired = models.BooleanField(default=False)

    rating = models.FloatField(default=START_RATING)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    timeouts = models.PositiveBigIntegerField(default=0)
    # From the closed period alone, and secret until the phase's final scores are released.
    final_rating = models.FloatField(null=True)
    final_margin = models.FloatField(default=0)
    final_games = models.PositiveIntegerField(default=0)

    objects = ContenderQuery.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("track", "name", condition=Q(entry=None), name="one_house_agent_per_name")
        ]

    def __str__(self) -> str:
        return f"{self.team} #{self.entry_id}" if self.entry_id else self.name

    @property
    def team(self) -> Team | None:
        return self.entry.team if self.entry else None

    @property
    def upload(self) -> str:
        return self.entry.submission.upload if self.entry else self.stored

    @property
    def live_games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass
class Side:
    """What one side did in a game."""

    points: float = 0
    timeouts: int = 0
    fault_en: str = ""  # why it forfeited
    fault_zh: str = ""
    log: str = ""  # the agent's own text before a forfeit, for organisers
    rating: float | None = None  # after a live game
    change: float | None = None

    @property
    def fault(self) -> str:
        return self.fault_zh if in_chinese() else self.fault_en


@cache
def _chinese_setups(game_name: str) -> Mapping[str, str]:
    """A game's results outlast its package."""
    return game_class(game_name).model_construct().zh if game_name in plugins("leitai.games") else {}


class GameQuery(models.QuerySet["Game"]):
    def due(self) -> "GameQuery":
        return self.filter(Q(retry_at=None) | Q(retry_at__lte=timezone.now()), state=State.WAITING)

    def in_trouble(self) -> "GameQuery":
        return self.filter(state=State.WAITING, retry_at__isnull=False)


class Game(models.Model):
    """Made when it is planned, and filled in once. That is how a job run twice gives one result."""

    track = models.ForeignKey(Track, models.CASCADE, db_index=False, related_name="games")
    purpose = models.CharField(max_length=6, choices=Purpose)
    home = models.ForeignKey(Contender, models.CASCADE, related_name="+")
    away = models.ForeignKey(Contender, models.CASCADE, related_name="+")
    seed = models.BigIntegerField()
    setup = models.PositiveIntegerField(null=True)  # by default, the seed draws one
    gpu = models.BooleanField(default=False)

    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    starts = models.PositiveIntegerField(default=0)
    trouble = models.TextField(blank=True)  # why the site could not play it
    retry_at = models.DateTimeField(null=True)

    finished_at = models.DateTimeField(null=True)
    home_score = models.FloatField(null=True)  # 1, 0.5 or 0
    gap = models.FloatField(default=0)  # between the sides' points, unless one forfeited
    reports = models.JSONField(default=list)  # the fields of two Sides
    # The problem may come to name another game, and the game other set-ups.
    game_name = models.CharField(max_length=100, blank=True)
    setup_name = models.TextField(blank=True)
    replay = models.CharField(max_length=100, blank=True)  # a stored file, while it is kept

    objects = GameQuery.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["track", "purpose", "finished_at"]),
            models.Index(fields=["state", "gpu", "id"]),
            models.Index(fields=["track", "purpose", "id"], condition=Q(replay__gt=""), name="kept_replays"),
        ]

    def __str__(self) -> str:
        return f"{self.home} – {self.away}"

    @cached_property
    def sides(self) -> list[Side]:
        return [Side(**report) for report in self.reports]

    @property
    def shown_setup(self) -> str:
        name = self.setup_name
        return _chinese_setups(self.game_name).get(name, name) if in_chinese() else name

    @property
    def forfeited(self) -> bool:
        return any(side.fault_en for side in self.sides)
