"""Who plays on a ladder: an entry joins once it is validated, and each team keeps only so many."""

from django.dispatch import receiver

from leitai.site.contests.board.ledger import refresh_row
from leitai.site.contests.models import Team
from leitai.site.contests.signals import eligibility_changed, teams_merged
from leitai.site.ladders.models import Contender, Ladder
from leitai.site.ladders.periods import replan
from leitai.site.locks import locked
from leitai.site.problems.models import Problem
from leitai.site.submissions.models import RANKED, Submission
from leitai.site.submissions.signals import results_changed


def review_team(ladder: Ladder, team: Team) -> None:
    """Let in the team's validated entries, in the order of their upload."""
    with locked("results"):
        validated = Submission.objects.filter(RANKED, entry__track=ladder.pk, entry__team=team)
        for pk in validated.filter(entry__contender=None).order_by("pk").values_list("pk", flat=True):
            _keep_the_best(ladder, team, Contender.objects.create(track_id=ladder.pk, entry_id=pk))
        _keep_the_best(ladder, team, None)
        refresh_row(ladder.track.phase, team)
        replan(ladder)


def review_all(ladder: Ladder) -> None:
    for team in Team.objects.filter(pk__in=ladder.track.entries.values("team")):
        review_team(ladder, team)
    replan(ladder)


def _keep_the_best(ladder: Ladder, team: Team, newcomer: Contender | None) -> None:
    """Retire the lowest-rated. Where an entry was voided, the best that retired takes its place."""
    own = Contender.objects.valid().filter(track=ladder.pk, entry__team=team)
    ordered = list(own.order_by("retired", "-rating", "-pk"))
    ordered.sort(key=lambda one: one != newcomer)
    for place, one in enumerate(ordered):
        if one.retired != (retired := place >= ladder.keep):
            Contender.objects.filter(pk=one.pk).update(retired=retired)


@receiver(results_changed)
def follow_results(problem: Problem, submission: Submission | None, **_: object) -> None:
    if submission is None:
        for ladder in Ladder.objects.filter(track__problem=problem):
            review_all(ladder)
    elif submission.scope:
        for ladder in Ladder.objects.filter(track__entries=submission.pk).select_related("track__phase"):
            review_team(ladder, Team.objects.get(entries=submission.pk))


@receiver(teams_merged)
def follow_merger(target: Team, **_: object) -> None:
    follow_team(target)


@receiver(eligibility_changed)
def follow_team(team: Team, **_: object) -> None:
    for ladder in Ladder.objects.filter(track__in=team.entries.values("track")):
        review_team(ladder, team)
