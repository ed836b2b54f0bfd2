"""Totals kept in step with submissions, so that no page has to go through those."""

from django.db import models

from leitai.judge import Tier
from leitai.site.accounts.models import User
from leitai.site.problems.models import Problem

LEVELS = (Tier.FAIL, Tier.PASS, Tier.EXPECTED, Tier.EXCELLENT)
# Points are whole numbers of these, so that any order of additions gives the same total and ties are exact.
UNITS_PER_POINT = 10**9


class Best(models.Model):
    """A user's best listed result on a problem, by public score. Of equal scores, the earlier."""

    user = models.ForeignKey(User, models.CASCADE, db_index=False, related_name="bests")
    problem = models.ForeignKey(Problem, models.CASCADE, db_index=False, related_name="bests")
    submission_id = models.BigIntegerField()
    uploaded_at = models.DateTimeField()
    score = models.FloatField()
    shortfall = models.FloatField()  # the score, signed so that less is better
    level = models.PositiveSmallIntegerField()  # a place in LEVELS
    reached = models.JSONField(default=list)  # when each level above fail was first reached, in Unix time

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "problem"], name="one_best_per_problem")]
        indexes = [
            models.Index(fields=["problem", "shortfall", "uploaded_at", "submission_id"]),
            models.Index(fields=["problem", "level", "user"]),
            models.Index(fields=["user", "level", "problem"]),
        ]

    def __str__(self) -> str:
        return f"{self.user} on {self.problem}"


class Tally(models.Model):
    problem = models.OneToOneField(Problem, models.CASCADE, primary_key=True, related_name="tally")
    entrants = models.PositiveIntegerField(default=0)
    winners = models.JSONField(default=list)  # how many share pools C, B and A
    worth = models.JSONField(default=list)  # the units that a result at each level adds to a standing
    revision = models.CharField(max_length=32, blank=True)  # changes whenever the board does

    def __str__(self) -> str:
        return str(self.problem)


class Standing(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="standing")
    units = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["-units", "user"])]

    def __str__(self) -> str:
        return str(self.user)
