"""What one reviewer is shown: the games in an order and with sides that are shuffled for them alone."""

import hmac
import json
from dataclasses import dataclass
from http import HTTPStatus

from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from leitai.site.accounts.models import User
from leitai.site.ladders.models import Game, State
from leitai.site.ladders.replays import compressed, read_replay
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError
from leitai.site.reviews.models import Choice, Review, Stage
from leitai.site.reviews.sheet import Sheet

TOKEN_BYTES = 12
COLOURS = ("red", "blue")
# Timeouts would mark out a slow entry, and the seed would let a reviewer play the game again with a guess.
SHOWN_OF_A_REPLAY = ("format", "game", "options", "score", "forfeits", "record")


@dataclass(frozen=True)
class Ballot:
    game: Game
    token: str  # names the game to this reviewer, and to nobody else
    swapped: bool  # whether red is the away side
    for_home: bool | None

    @property
    def chosen(self) -> str:
        return "" if self.for_home is None else COLOURS[self.for_home == self.swapped]


def ballots_of(sheet: Sheet, reviewer: User) -> list[Ballot]:
    """The same every time, so that a reviewer can stop and resume."""
    if reviewer not in sheet.reviewers:
        raise PermissionDenied
    ballots = []
    for game in sheet.games:
        if game.state == State.DONE and sheet.may_judge(reviewer, game):
            lot = hmac.digest(sheet.review.secret.encode(), f"{reviewer.pk} {game.pk}".encode(), "sha256")
            ballots.append(
                Ballot(game, lot[:TOKEN_BYTES].hex(), lot[-1] % 2 == 1, sheet.choice_of(reviewer, game))
            )
    return sorted(ballots, key=lambda ballot: ballot.token)


def ballot_named(ballots: list[Ballot], token: str) -> Ballot:
    if found := next((ballot for ballot in ballots if ballot.token == token), None):
        return found
    raise Http404


def blind_replay(ballot: Ballot) -> bytes:
    """Gzipped JSON."""
    shown = {key: value for key, value in read_replay(ballot.game).items() if key in SHOWN_OF_A_REPLAY}
    return compressed(json.dumps(shown, separators=(",", ":")).encode())


def opening_stamp(ballot: Ballot) -> str:
    """Goes out with a ballot's page, and comes back with the choice."""
    return signing.dumps(timezone.now().timestamp(), salt=ballot.token)


def check_watched(review: Review, ballot: Ballot, stamp: str) -> None:
    """A first choice waits until the page has been open for long enough. A change of mind does not."""
    try:
        seconds = timezone.now().timestamp() - signing.loads(stamp, salt=ballot.token)
    except signing.BadSignature:
        seconds = 0
    if not ballot.chosen and seconds < review.watch_seconds:
        reason = _("Watch the game for %(seconds)s seconds before you choose.")
        raise RefusalError(reason % {"seconds": review.watch_seconds}, HTTPStatus.CONFLICT)


def choose(review: Review, reviewer: User, token: str, colour: str) -> None:
    """A choice can be changed until the result is published."""
    if colour not in COLOURS:
        raise RefusalError(_("Choose red or blue."))
    ballot = ballot_named(ballots_of(Sheet(review), reviewer), token)
    with locked(review.contest.scope):
        review.refresh_from_db(fields=["stage"])
        if review.stage != Stage.RUNNING:
            raise RefusalError(_("The review is over, so choices can no longer change."), HTTPStatus.CONFLICT)
        for_home = (colour == COLOURS[0]) != ballot.swapped
        Choice.objects.update_or_create(game=ballot.game, reviewer=reviewer, defaults={"for_home": for_home})
