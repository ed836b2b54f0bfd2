from datetime import datetime

import pytest

from leitai.ranking.bradley_terry import fit
from leitai.ranking.elo import Played
from leitai.site.contests.quota import grant
from leitai.site.contests.release import release
from leitai.site.jobs.line import withdraw
from leitai.site.ladders.models import Contender, Game, Purpose
from leitai.site.ladders.periods import is_final
from leitai.site.prizes.awarding import dues
from leitai.site.submissions.corrections import set_voided
from tests.site.ladders.fixtures import CLOSED, OVER, validate


@pytest.fixture
def closed(make_arena):
    """Ann led the open period, and Bob's better entry wins the closed one."""
    arena = make_arena(ladder=[{"most_games": 2}], prize=[{"name": "Cup", "places": [1, 2]}])
    arena.entries = [arena.enter(*one) for one in (("ann", 9), ("bob", 5), ("bob", 4), ("cy", 1))]
    arena.work()
    arena.strengths[arena.entries[0].entry_id] = 3
    arena.clock.set(CLOSED)
    return arena


def winners(arena):
    return [due.team.name for due in dues(arena.contest)]


def public_pages(arena):
    paths = [arena.page + tail for tail in ("games/", "head-to-head/", f"entries/{arena.entries[0].pk}/", "")]
    paths += [
        f"{arena.api}/ladders",
        f"{arena.api}/ladders/{arena.track.pk}/games",
        f"{arena.api}/leaderboard",
    ]
    return [arena.client(None).get(path).text for path in [*paths, arena.url]]


@pytest.mark.both_databases
def test_the_final_order_is_a_fit_of_the_closed_periods_games_alone(closed, organiser):
    live = closed.board()
    closed.work()
    assert not is_final(closed.ladder)
    closed.clock.set(OVER)
    closed.work()
    assert is_final(closed.ladder)
    assert (closed.board(), live[0][0], winners(closed)) == (live, "ann", [])

    release(closed.phase(), organiser)
    games = [
        Played(str(one.home_id), str(one.away_id), one.home_score, one.gap)
        for one in Game.objects.filter(purpose=Purpose.FINAL)
    ]
    expected = fit([str(one.pk) for one in closed.entries], games[::-1]).standings()
    standings = closed.standings()
    assert standings["final"]
    assert [(str(row["id"]), row["rank"]) for row in standings["rows"]] == list(
        zip((one.entry for one in expected), (1, None, 2, 3), strict=True)
    )
    for row, one in zip(standings["rows"], expected, strict=True):
        assert [row["rating"], *row["interval"]] == pytest.approx([one.rating, *one.interval])
    assert closed.rows()[0]["interval"] == pytest.approx(list(expected[0].interval))
    assert winners(closed) == ["bob", "ann"]
    assert "Bradley-Terry" in closed.client(None).get(closed.page).text


def test_a_game_keeps_the_gap_in_its_score_unless_it_was_forfeited(make_arena):
    arena = make_arena(ladder=[{"most_games": 2}])
    arena.enter("ann", 9), arena.enter("bob", 2), arena.enter("cy", None)
    arena.work()
    assert {(game.forfeited, game.gap) for game in Game.objects.all()} == {(False, 7), (True, 0)}


@pytest.mark.both_databases
def test_the_closed_periods_games_change_nothing_that_the_public_sees(closed, organiser):
    closed.work(most=1)
    before = public_pages(closed)
    closed.work()
    assert public_pages(closed) == before

    game = Game.objects.filter(purpose=Purpose.FINAL).first()
    hidden = [f"{closed.url}games/{game.pk}/{tail}" for tail in ("", "replay.json", "replay.html")]
    hidden += [
        f"{closed.page}{tail}?period=final"
        for tail in ("", "games/", "head-to-head/", f"entries/{game.home_id}/")
    ]
    assert [closed.client("bob").get(path).status_code for path in hidden] == [404] * 3 + [403] * 4
    assert {closed.as_user(organiser).get(path).status_code for path in hidden} == {200}


def test_an_early_release_shows_the_order_so_far_and_prizes_wait(closed, organiser):
    closed.work()
    release(closed.phase(), organiser)
    assert (closed.board()[0][0], closed.standings()["final"], winners(closed)) == ("bob", False, [])
    assert "can change until" in closed.client(None).get(closed.page).text


def test_a_voided_winner_is_left_out_of_the_fit(closed, organiser):
    closed.clock.set(OVER)
    closed.work()
    release(closed.phase(), organiser)
    for entry in closed.entries[1:3]:
        set_voided(entry.entry.submission, True, organiser, "copied")
    closed.work()
    assert winners(closed) == ["ann", "cy"]
    assert sum(score for _, score in closed.board()) == pytest.approx(2 * 1500)


def test_an_upload_that_came_in_time_gets_its_games_even_after_the_period(arena):
    arena.enter("ann", 5), arena.enter("bob", 2)
    late = arena.upload("cy", 9)
    withdraw(late.job_subject)
    arena.clock.set(OVER)
    arena.work()
    assert not is_final(arena.ladder)
    arena.strengths[validate(late).pk] = 9
    arena.work()
    assert is_final(arena.ladder)
    assert Contender.objects.order_by("-final_rating").values_list("entry", "final_games")[0] == (late.pk, 6)


def test_extra_time_puts_off_the_closed_period(arena, organiser):
    grant(arena.team("ann"), arena.phase(), organiser, minutes=2 * 24 * 60)
    arena.clock.set(CLOSED)
    assert arena.standings()["period"] == "open"
    arena.clock.set(OVER)
    assert arena.standings()["period"] == "closed"


def test_no_games_are_played_while_the_board_is_frozen(make_arena):
    arena = make_arena(phase={"freeze": datetime(2023, 5, 1)}, ladder=[{"most_games": 2}])
    arena.enter("ann", 5), arena.enter("bob", 2)
    arena.work()
    board = arena.board()
    arena.clock.set(datetime(2023, 5, 2))
    arena.enter("cy", 9)
    arena.work()
    assert (arena.board(), Game.objects.count()) == (board, 2)


def test_a_team_without_rivals_still_wins(arena, organiser):
    arena.enter("ann", 5), arena.enter("ann", 6)
    arena.clock.set(OVER)
    arena.work()
    release(arena.phase(), organiser)
    assert winners(arena) == ["ann"]
