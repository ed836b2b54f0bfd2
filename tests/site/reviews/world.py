"""For the access test: the entrant meets the rival in a running review. The author reviews and is a juror."""

from leitai.site.accounts.models import User
from leitai.site.contests.release import release
from leitai.site.ladders.games import finish
from leitai.site.reviews import juries, stages
from leitai.site.reviews.ballots import ballots_of, choose
from leitai.site.reviews.models import Review
from leitai.site.reviews.sheet import Sheet
from tests.site.ladders.fixtures import report_of


def extend(world, request):
    others = [User.objects.create(username=f"reviewer-{number}").username for number in range(3)]
    stages.save_review(Review(track=world.likeness), [world.entrant.username, world.author.username, *others])
    world.likeness.refresh_from_db()
    release(world.likeness.phase, None)
    review = Review.objects.get()
    stages.start(review, world.organiser)
    world.review_game = review.games.first()
    finish(world.review_game, report_of(1, 2))
    world.ballot = ballots_of(Sheet(review), world.author)[0]
    choose(review, world.author, world.ballot.token, "blue")
    world.own_team, world.rival_team = (
        world.duels.entrants.get(user=one).team for one in (world.entrant, world.rival)
    )
    world.special = world.duels.prizes.create(name="Style")
    juries.save_jury(world.special, [world.author.username, world.entrant.username])
