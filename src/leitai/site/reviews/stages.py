"""A review's course: its settings, its field and their games, its result, and the prizes that follow it."""

import secrets
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from itertools import combinations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.ranking.ladder import SEED_BITS
from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.accounts.roles import Viewer, is_organiser
from leitai.site.accounts.users import user_named
from leitai.site.contests.eligibility import eligible_rows
from leitai.site.contests.models import Track
from leitai.site.ladders.access import review_rules
from leitai.site.ladders.games import new_game, start_games
from leitai.site.ladders.house import rules_of
from leitai.site.ladders.models import Contender, Game, Ladder, Purpose, State
from leitai.site.ladders.periods import is_final
from leitai.site.ladders.standings import deciding_phase
from leitai.site.locks import locked
from leitai.site.prizes import awarding
from leitai.site.prizes.models import Prize
from leitai.site.refusal import RefusalError
from leitai.site.reviews.models import FEWEST_REVIEWERS, Review, Stage
from leitai.site.reviews.sheet import Sheet
from leitai.site.submissions.models import Status

SETTINGS = ("top", "question", "question_zh", "watch_seconds", "house", "prize")
MOST_TEAMS = 30  # their games grow with the square of their number


def users_named(names: Iterable[str]) -> set[User]:
    users = {name: user_named(name) for name in names}
    if unknown := [name for name, user in users.items() if user is None]:
        raise RefusalError(_("There is no user named %(name)s.") % {"name": unknown[0]})
    return set(filter(None, users.values()))


def save_review(review: Review, reviewer_names: Sequence[str] | None) -> None:
    """With no names, the reviewers stay. The choices of one who is taken off count again if they return."""
    rules_of(review.track)
    if not 1 <= review.top <= MOST_TEAMS:
        raise RefusalError(_("Between 1 and %(most)s teams can reach a review.") % {"most": MOST_TEAMS})
    if review.prize and (review.house is None or review.prize.first is not None):
        raise RefusalError(_("The prize for beating the house model needs such a model, and has no places."))
    with locked(review.contest.scope):
        if Review.objects.filter(track__phase=review.track.phase).exclude(track=review.track).exists():
            raise RefusalError(_("This phase has a review already, and its prizes can follow only one."))
        before = Review.objects.filter(track=review.track).first()
        panel = set(before.reviewers.all()) if before else set()
        reviewers = panel if reviewer_names is None else users_named(reviewer_names)
        values = {name: getattr(review, name) for name in SETTINGS}
        if (
            before
            and before.stage == Stage.PUBLISHED
            and (reviewers != panel or values != _settings_of(before))
        ):
            raise RefusalError(_("Withdraw the review's result before you change it."), HTTPStatus.CONFLICT)
        if before and before.stage == Stage.RUNNING:
            _check_panel(len(reviewers))
        Review.objects.update_or_create(track=review.track, defaults=values)[0].reviewers.set(reviewers)


def _settings_of(review: Review) -> dict[str, object]:
    return {name: getattr(review, name) for name in SETTINGS}


def remove_review(review: Review) -> None:
    with locked(review.contest.scope):
        if Review.objects.filter(pk=review.pk).exclude(stage=Stage.WAITING).exists():
            raise RefusalError(_("The crowd review has begun, so it must stay."), HTTPStatus.CONFLICT)
        review.delete()


def start(review: Review, actor: User) -> None:
    """Make the field today's top teams and the house model. Done again, it adds only the missing games."""
    with locked(review.contest.scope), locked("results"):
        _check_stage(review, Stage.WAITING, Stage.RUNNING)
        _check_panel(review.reviewers.count())
        _check_board(review.track)
        field = [
            Contender.objects.get_or_create(track=review.track, entry_id=pk)[0] for pk in _top_entries(review)
        ]
        places = dict(enumerate(field, 1)) | ({0: review.house} if review.house else {})
        if len(places) < 2:
            raise RefusalError(_("A review needs two models, and there are fewer."), HTTPStatus.CONFLICT)
        review.candidates.all().delete()
        for place, contender in places.items():
            review.candidates.create(contender=contender, place=place)
        _plan_games(review, list(places.values()))
        _move(review, Stage.RUNNING)
        record(
            actor,
            gettext_noop("Drew up the field of the crowd review of %(track)s"),
            review.contest.scope,
            track=review.track.name,
        )


def field_is_outdated(review: Review) -> bool:
    """Whether a disqualification, a voided entry or a change of settings has altered who belongs in it."""
    field = list(review.candidates.values_list("contender", "contender__entry"))
    house = next((contender for contender, entry in field if entry is None), None)
    return house != review.house_id or [entry for _contender, entry in field if entry] != _top_entries(review)


def _top_entries(review: Review) -> list[int]:
    phase = review.track.phase
    column = list(phase.tracks.all()).index(review.track)
    entries = (counted[column] for counted in eligible_rows(phase).values_list("submissions", flat=True))
    return [entry for entry in entries if entry][: review.top]


def _plan_games(review: Review, field: Sequence[Contender]) -> None:
    """Sides and order are drawn by lot, so that neither tells a reviewer who is playing."""
    everyone = Game.objects.filter(track=review.pk, purpose=Purpose.REVIEW)
    everyone.filter(state=State.WAITING).exclude(pk__in=review.games).delete()
    met = {(frozenset(pair), setup) for *pair, setup in everyone.values_list("home", "away", "setup")}
    lot, games, setups = secrets.SystemRandom(), [], range(len(rules_of(review.track).setups))
    for pair in combinations(field, 2):
        drawn = lot.sample(pair, 2)
        for turn, setup in enumerate(lot.sample(setups, len(setups))):
            home, away = drawn[turn % 2], drawn[1 - turn % 2]
            if (frozenset([home.pk, away.pk]), setup) not in met:
                seed = lot.getrandbits(SEED_BITS)
                games.append(new_game(review.track, Purpose.REVIEW, home.pk, away.pk, seed, setup))
    lot.shuffle(games)
    Game.objects.bulk_create(games)
    start_games()


def publish(review: Review, actor: User) -> None:
    with locked(review.contest.scope):
        _check_stage(review, Stage.RUNNING)
        _check_board(review.track)
        if field_is_outdated(review):
            raise RefusalError(_("The top teams have changed. Update the field first."), HTTPStatus.CONFLICT)
        sheet = Sheet(review)
        if lacking := sheet.games_lacking_choices():
            reason = _(
                "Games that too few reviewers have judged: %(count)s. Wait for them, or invite others."
            )
            raise RefusalError(reason % {"count": lacking}, HTTPStatus.CONFLICT)
        for line in sheet.lines():
            candidate, team = line.candidate, line.candidate.contender.team
            candidate.points, (candidate.low, candidate.high) = line.total.points, line.total.interval
            candidate.save()
            if review.prize and team and line.beats_house:
                awarding.give(review.prize, team, actor)
        _move(review, Stage.PUBLISHED)
        record(
            actor,
            gettext_noop("Published the crowd review of %(track)s"),
            review.contest.scope,
            track=review.track.name,
        )


def withdraw(review: Review, actor: User) -> None:
    """Reviewers can choose again, though they may now know who played."""
    with locked(review.contest.scope):
        _check_stage(review, Stage.PUBLISHED)
        for award in review.prize.awards.all() if review.prize else []:
            awarding.revoke(award, actor)
        _move(review, Stage.RUNNING)
        record(
            actor,
            gettext_noop("Withdrew the crowd review of %(track)s"),
            review.contest.scope,
            track=review.track.name,
        )


def _check_stage(review: Review, *allowed: Stage) -> None:
    review.refresh_from_db()
    if review.stage not in allowed:
        reason = _("That cannot be done at this stage of the review: %(stage)s.")
        raise RefusalError(reason % {"stage": review.get_stage_display()}, HTTPStatus.CONFLICT)


def _check_panel(reviewers: int) -> None:
    if reviewers < FEWEST_REVIEWERS:
        raise RefusalError(_("A review needs at least five reviewers. Invite more."), HTTPStatus.CONFLICT)


def _check_board(track: Track) -> None:
    if not track.phase.released:
        reason = _("Release the final scores of “%(phase)s” first.") % {"phase": track.phase}
    elif track.entries.filter(submission__status__in=[Status.QUEUED, Status.RUNNING]).exists():
        reason = _("Some uploads are still being judged. Wait for them.")
    elif not all(map(is_final, Ladder.objects.filter(track__phase=track.phase))):
        reason = _("The ladder's closed period is not over yet.")
    else:
        return
    raise RefusalError(reason, HTTPStatus.CONFLICT)


def _move(review: Review, stage: Stage) -> None:
    review.stage = stage
    review.save(update_fields=["stage"])


def sees_names(viewer: Viewer, track: Track) -> bool:
    """Before the result, totals and games are for organisers, unless they are reviewers too."""
    review = Review.objects.filter(track=track).first()
    if review is None or review.stage == Stage.PUBLISHED:
        return review is not None
    return is_organiser(viewer) and not review.reviewers.filter(pk=viewer.pk or 0).exists()


def order_by_review(prize: Prize) -> awarding.Order | None:
    """The reviewed teams, and after them the other eligible ones in the leaderboard's order."""
    review = Review.objects.filter(track__phase=deciding_phase(prize)).first()
    if review is None:
        return None
    if review.stage != Stage.PUBLISHED:
        return awarding.Order([], _("The crowd review's result is not published yet."))
    valid = review.candidates.filter(contender__in=Contender.objects.valid()).select_related(
        "contender__entry__team"
    )
    teams = [one.contender.team for one in valid.order_by("-points", "place")]
    rest = [row.team for row in eligible_rows(review.track.phase)[: (prize.last or 0) + review.top]]
    return awarding.Order([team for team in dict.fromkeys([*teams, *rest]) if team and team.is_eligible])


review_rules.append(sees_names)
awarding.order_rules.append(order_by_review)
