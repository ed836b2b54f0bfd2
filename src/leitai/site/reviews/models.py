"""A crowd review, its field and its reviewers' choices; a jury and its votes."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leitai.site.accounts.models import User, new_code
from leitai.site.contests.models import Contest, Team, Track
from leitai.site.ladders.models import Contender, Game, GameQuery, Purpose
from leitai.site.prizes.models import Prize
from leitai.site.problems.brief import in_chinese
from leitai.site.problems.models import TITLE_LENGTH

TEAMS_REVIEWED = 10
FEWEST_REVIEWERS = 5
WATCH_SECONDS = 20  # about a whole game of basketball at the viewer's highest speed


class Stage(models.TextChoices):
    WAITING = "waiting", _("Not started")
    RUNNING = "running", _("Under review")
    PUBLISHED = "published", _("Result published")


class Review(models.Model):
    track = models.OneToOneField(Track, models.CASCADE, primary_key=True, related_name="review")
    top = models.PositiveIntegerField(_("Teams that reach it"), default=TEAMS_REVIEWED)
    question = models.CharField(_("Question for reviewers"), max_length=TITLE_LENGTH, blank=True)
    question_zh = models.CharField(_("Question in Chinese"), max_length=TITLE_LENGTH, blank=True)
    watch_seconds = models.PositiveIntegerField(_("Seconds to watch before choosing"), default=WATCH_SECONDS)
    house = models.ForeignKey(Contender, models.SET_NULL, null=True, blank=True, related_name="+")
    prize = models.ForeignKey(
        Prize, models.SET_NULL, null=True, blank=True, related_name="+"
    )  # for beating it
    reviewers = models.ManyToManyField(User, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)
    secret = models.CharField(max_length=32, default=new_code)  # shuffles each reviewer's games and sides

    def __str__(self) -> str:
        return f"{self.track.phase}: {self.track}"

    def get_absolute_url(self) -> str:
        return f"{self.contest.get_absolute_url()}reviews/{self.pk}/"

    @property
    def contest(self) -> Contest:
        return self.track.phase.contest

    @property
    def shown_question(self) -> str:
        own = (in_chinese() and self.question_zh) or self.question or self.question_zh
        return own or gettext("Which side plays more like people?")

    @property
    def games(self) -> GameQuery:
        """Those within the field. Any of an entry that has left it stay stored, in case it returns."""
        field = self.candidates.values("contender")
        return Game.objects.filter(track=self.pk, purpose=Purpose.REVIEW, home__in=field, away__in=field)


class Candidate(models.Model):
    review = models.ForeignKey(Review, models.CASCADE, related_name="candidates")
    contender = models.ForeignKey(Contender, models.CASCADE, related_name="+")
    place = models.PositiveIntegerField()  # on the leaderboard, which breaks ties; 0 for the house model
    # As they were published.
    points = models.FloatField(default=0)
    low = models.FloatField(default=0)
    high = models.FloatField(default=0)

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint("review", "contender", name="one_candidate_per_contender")]

    def __str__(self) -> str:
        return str(self.contender)


class Choice(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="choices")
    reviewer = models.ForeignKey(User, models.CASCADE, related_name="+")
    for_home = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint("game", "reviewer", name="one_choice_per_game_and_reviewer")]

    def __str__(self) -> str:
        return f"{self.reviewer} on game {self.game_id}"


class Jury(models.Model):
    prize = models.OneToOneField(Prize, models.CASCADE, primary_key=True, related_name="jury")
    jurors = models.ManyToManyField(User, related_name="+")
    closed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.prize)

    def get_absolute_url(self) -> str:
        return f"{self.prize.contest.get_absolute_url()}jury/#prize-{self.pk}"


class Vote(models.Model):
    jury = models.ForeignKey(Jury, models.CASCADE, related_name="votes")
    juror = models.ForeignKey(User, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("jury", "juror", name="one_vote_per_juror")]

    def __str__(self) -> str:
        return f"{self.juror} for {self.team}"
