from types import SimpleNamespace

import pytest

from leitai.site.contests.release import release
from leitai.site.reviews import stages
from leitai.site.reviews.ballots import ballots_of, choose
from leitai.site.reviews.models import Review
from leitai.site.reviews.sheet import Sheet
from tests.site.contests.fixtures import clock, make_cup, write_contest  # noqa: F401
from tests.site.ladders.fixtures import CLOSED, make_arena, tally  # noqa: F401

PRIZES = [{"name": "Cup", "places": [1, 4]}, {"name": "Fame"}]
# Each team's score on the board, and how human it looks. The house model's is 1.
TEAMS = {"annika": (90, 0), "bertil": (80, 5), "cyrus": (70, 3), "deepa": (60, 9)}


@pytest.fixture
def crowd(make_arena, make_user, organiser):  # noqa: F811
    """The top three and the house are about to meet. Bertil is both an entrant and a reviewer."""
    reviewers = [make_user(name) for name in ("r1", "r2", "r3", "r4", "bertil")]
    table = {
        "top": 3,
        "house": "ones",
        "house_prize": "Fame",
        "reviewers": [one.username for one in reviewers],
    }
    arena = make_arena(review=[table], prize=PRIZES)
    entries = {name: arena.enter(name, looks, score) for name, (score, looks) in TEAMS.items()}
    arena.enter("annika", 9, 85)
    arena.clock.set(CLOSED)
    release(arena.phase(), organiser)
    review = Review.objects.get()

    def start():
        stages.start(review, organiser)
        arena.work()

    def judge(*who):
        """Each chooses the side that scored more."""
        for reviewer in who or reviewers:
            for ballot in ballots_of(Sheet(review), reviewer):
                choose(
                    review,
                    reviewer,
                    ballot.token,
                    "red" if (ballot.game.home_score == 1) != ballot.swapped else "blue",
                )

    return SimpleNamespace(
        arena=arena,
        review=review,
        url=review.get_absolute_url(),
        reviewers=reviewers,
        entries=entries,
        start=start,
        judge=judge,
    )
