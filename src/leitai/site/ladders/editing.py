"""Setting up a ladder and changing its course. The forms and contest.toml both go through these rules."""

from collections.abc import Collection
from http import HTTPStatus

from django.utils.translation import gettext as _

from leitai.ranking.elo import START_RATING
from leitai.site.contests.board.ledger import rebuild
from leitai.site.contests.models import Track
from leitai.site.contests.models.programme import BY_SCORE
from leitai.site.ladders.house import rules_of
from leitai.site.ladders.membership import review_all
from leitai.site.ladders.models import Contender, Ladder
from leitai.site.ladders.periods import replan
from leitai.site.ladders.replays import drop_old_replays
from leitai.site.ladders.standings import BY_LADDER
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError

SETTINGS = ("closed_days", "keep", "margin", "most_games", "replays")
LONGEST_CLOSED_DAYS = 365
MARGINS = (5, 1000)  # in rating points


def save_ladder(ladder: Ladder) -> None:
    """Entries that the track has already join at once."""
    track = ladder.track
    rules_of(track)
    if not 0 < ladder.closed_days <= LONGEST_CLOSED_DAYS:
        raise RefusalError(_("The closed period lasts more than 0 days, and at most 365."))
    if not MARGINS[0] <= ladder.margin <= MARGINS[1]:
        raise RefusalError(_("The margin lies between 5 and 1000 rating points."))
    with locked(ladder.contest.scope), locked("results"):
        Ladder.objects.update_or_create(
            track=track, defaults={name: getattr(ladder, name) for name in SETTINGS}
        )
        _rank_by(track, BY_LADDER)
        review_all(ladder)
        drop_old_replays(ladder)


def set_house(ladder: Ladder, agents: Collection[Contender]) -> None:
    """These play from now on. The others retire, and their games stay."""
    with locked("results"):
        house = Contender.objects.filter(track=ladder.pk, entry=None)
        house.update(retired=True)
        house.filter(pk__in=[agent.pk for agent in agents]).update(retired=False)
        replan(ladder)


def set_paused(ladder: Ladder, paused: bool) -> None:
    with locked("results"):
        Ladder.objects.filter(pk=ladder.pk).update(paused=paused)
        replan(ladder)


def start_again(ladder: Ladder) -> None:
    """Forget every game, as is right after a change to the rules."""
    with locked(ladder.contest.scope), locked("results"):
        ladder.track.phase.refresh_from_db()
        if ladder.track.phase.released:
            raise RefusalError(_("Hide this phase's final scores first."), HTTPStatus.CONFLICT)
        ladder.games.delete()
        Contender.objects.filter(track=ladder.pk).update(
            rating=START_RATING, wins=0, draws=0, losses=0, timeouts=0, final_rating=None, final_games=0
        )
        replan(ladder)
        rebuild(ladder.track.phase)


def remove_ladder(ladder: Ladder) -> None:
    """The track is ranked by score again."""
    with locked(ladder.contest.scope), locked("results"):
        start_again(ladder)
        _rank_by(ladder.track, BY_SCORE)
        ladder.delete()


def _rank_by(track: Track, ranking: str) -> None:
    track.ranking = ranking
    track.save(update_fields=["ranking"])
    rebuild(track.phase)
