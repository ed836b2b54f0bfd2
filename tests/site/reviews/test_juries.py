import pytest

from leitai.errors import LeitaiError
from leitai.site.contests.editing import remove_contest
from leitai.site.contests.eligibility import disqualify
from leitai.site.contests.loading import add_contest
from leitai.site.prizes.awarding import standing_awards
from leitai.site.reviews.models import Jury
from tests.site.contests.fixtures import phase_a


@pytest.fixture
def voting(make_arena, make_user, organiser):
    jurors = [make_user(name).username for name in ("ann", "jo", "kit")]
    arena = make_arena(prize=[{"name": "Style"}], jury=[{"prize": "Style", "jurors": jurors}])
    arena.enter("ann", 1), arena.enter("bob", 1), arena.team("idle")
    pk = Jury.objects.get().pk
    arena.vote = lambda juror, team: arena.client(juror, join=False).post(
        f"{arena.url}jury/{pk}/vote/", {"team": arena.team(team).pk}
    )
    arena.act = lambda **data: arena.as_user(organiser).post(f"{arena.url}manage/juries/{pk}/act/", data)
    arena.winners = lambda: [award.team.name for award in standing_awards(arena.contest)]
    return arena


def test_the_team_with_the_most_votes_gets_the_prize_and_the_count_is_then_public(voting):
    assert "invited to judge" in voting.client("jo", join=False).get("/").text
    assert [voting.vote("ann", team).status_code for team in ("ann", "idle", "bob")] == [400, 400, 302]
    voting.vote("jo", "ann"), voting.vote("jo", "bob"), voting.vote("kit", "ann")
    assert "2 votes" not in voting.client("jo").get(f"{voting.url}jury/").text
    voting.act(action="close")
    assert voting.winners() == ["bob"]
    assert "2 votes" in voting.client(None).get(f"{voting.url}jury/").text
    assert voting.vote("kit", "bob").status_code == 409
    voting.act(action="reopen")
    assert voting.winners() == []


def test_an_organiser_breaks_a_tie_among_the_leaders(voting):
    assert "No juror has voted" in voting.act(action="close").text
    voting.vote("jo", "ann"), voting.vote("kit", "bob")
    assert "tied" in voting.act(action="close", team=voting.team("idle").pk).text
    voting.act(action="close", team=voting.team("bob").pk)
    assert voting.winners() == ["bob"]


def test_votes_for_a_disqualified_team_do_not_count(voting, organiser):
    voting.vote("ann", "bob"), voting.vote("jo", "bob"), voting.vote("kit", "ann")
    disqualify(voting.team("bob"), "cheating", organiser)
    voting.act(action="close")
    assert voting.winners() == ["ann"]


@pytest.mark.parametrize(("name", "words"), [("Cup", "goes by place"), ("Style", "must be named Style")])
def test_a_jury_needs_a_prize_without_places(make_arena, name, words):
    with pytest.raises(LeitaiError, match=words):
        make_arena(prize=[{"name": "Cup", "places": 1}], jury=[{"prize": name}])


def test_votes_are_not_lost_with_a_renamed_prize_but_go_with_the_contest(voting, write_contest, organiser):
    voting.vote("jo", "ann")
    assert "must stay" in voting.act(action="remove").text
    with pytest.raises(LeitaiError, match="has voted"):
        add_contest(write_contest(phase_a(problems=["duel"]), prize=[{"name": "Flair"}]), update=True)
    remove_contest(voting.contest, organiser)
    assert not Jury.objects.exists()
