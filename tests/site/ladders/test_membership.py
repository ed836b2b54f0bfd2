from leitai.site.contests.eligibility import disqualify, reinstate
from leitai.site.ladders.models import Contender, Game
from leitai.site.submissions.corrections import set_voided
from tests.site.ladders.fixtures import player, validate


def playing(arena, team):
    return {row["id"] for row in arena.standings()["rows"] if row["team"] == team}


def test_a_team_has_two_uploads_a_day(make_arena):
    arena = make_arena(phase={"per_day": 2}, ladder=[{}])
    arena.form_team("Pair", "ann", "bob")
    statuses = [
        arena.post(name, problem="duel", content=player(1)).status_code for name in ("ann", "bob", "ann")
    ]
    assert statuses == [201, 201, 429]


def test_the_eleventh_model_retires_the_lowest_rated_once_it_is_validated(arena, organiser):
    ten = [arena.enter("ann", 5) for _ in range(10)]
    for number, one in enumerate(ten):
        Contender.objects.filter(pk=one.pk).update(rating=1600 + abs(number - 4), wins=1)
    eleventh = arena.upload("ann", 1)
    assert playing(arena, "ann") == {one.pk for one in ten}

    validate(eleventh)
    newcomer = Contender.objects.get(entry=eleventh.pk)
    assert playing(arena, "ann") == {one.pk for one in [*ten, newcomer]} - {ten[4].pk}
    assert "Retired" in arena.client(None).get(f"{arena.page}entries/{ten[4].pk}/").text
    assert "10 of 10" in arena.client("ann").get(arena.page).text

    set_voided(eleventh, True, organiser, "copied")
    assert playing(arena, "ann") == {one.pk for one in ten}


def test_a_voided_entry_leaves_the_board_to_its_teams_next_best(arena, organiser):
    best, other = arena.enter("ann", 9), arena.enter("ann", 1)
    arena.enter("bob", 5)
    arena.work()
    assert [team for team, _ in arena.board()] == ["ann", "bob"]
    set_voided(best.entry.submission, True, organiser, "copied")
    other.refresh_from_db()
    assert arena.board()[1] == ("ann", round(other.rating, 6))


def test_teams_that_merge_keep_their_best_and_stop_playing_each_other(make_arena):
    arena = make_arena(ladder=[{"keep": 2, "most_games": 8}])
    weak, good, best = arena.enter("ann", 1), arena.enter("ann", 7), arena.enter("bob", 9)
    Contender.objects.filter(pk=weak.pk).update(rating=1000)
    arena.work(most=2)
    arena.form_team("Pair", "ann", "bob")
    assert playing(arena, "Pair") == {good.pk, best.pk}
    ratings = sorted(Contender.objects.values_list("rating"))
    arena.work()
    assert Game.objects.count() == 3  # one had started
    assert sorted(Contender.objects.values_list("rating")) == ratings


def test_a_disqualified_team_leaves_the_ladder_until_it_is_reinstated(arena, organiser):
    arena.enter("ann", 9), arena.enter("bob", 5), arena.enter("cy", 1)
    disqualify(arena.team("ann"), "cheating", organiser)
    arena.work()
    assert {row["team"]: row["games"] for row in arena.standings()["rows"]} == {"bob": 6, "cy": 6}
    reinstate(arena.team("ann"), organiser)
    arena.work()
    assert arena.board()[0][0] == "ann"
