from collections import Counter

import numpy as np
import pytest

from leitai.ranking.bradley_terry import fit
from leitai.ranking.elo import Played, expected_score
from leitai.ranking.ladder import Entry, Settling, next_games
from leitai.ranking.pairing import Outlook


def run_until_settled(truths, settling, teams=None):
    random = np.random.default_rng(0)
    entries = [Entry(name, (teams or {}).get(name)) for name in truths]
    played = []
    while games := next_games(entries, played, count=4, settling=settling, seed=len(played)):
        for game in games:
            won = random.random() < expected_score(truths[game.home], truths[game.away])
            played.append(Played(game.home, game.away, float(won)))
    return played


def test_the_ladder_stops_once_every_interval_is_narrow():
    truths = {"a": 0, "b": 50, "c": 100, "d": 300}
    ratings = fit(list(truths), run_until_settled(truths, Settling(margin=80)))
    assert 60 < ratings.margins.max() <= 80
    assert ratings.standings()[0].entry == "d"


def test_the_ladder_stops_although_an_unbeaten_entry_never_settles():
    assert len(run_until_settled({"a": 0, "b": 5000}, Settling(most_games=30))) == 30


def test_a_teams_own_entries_never_meet():
    teams = {"a1": "a", "a2": "a", "b1": "b", "b2": "b"}
    played = run_until_settled(dict.fromkeys(teams, 0), Settling(most_games=20), teams)
    assert played
    assert all(teams[game.home] != teams[game.away] for game in played)


@pytest.mark.parametrize("entries", [[], [Entry("a")], [Entry("a", "team"), Entry("b", "team")]])
def test_without_two_teams_there_are_no_games(entries):
    assert next_games(entries, [], count=5) == []


def test_a_pair_swaps_sides_at_every_meeting():
    played = run_until_settled({"a": 0, "b": 0, "c": 100}, Settling(most_games=40))
    hosted = Counter((game.home, game.away) for game in played)
    assert all(abs(hosted[home, away] - hosted[away, home]) <= 1 for home, away in list(hosted))


def test_a_newcomer_plays_next_and_a_retired_entry_never():
    played = run_until_settled({"a": 0, "b": 100, "retired": 50}, Settling(most_games=40))
    games = next_games([Entry("a"), Entry("b"), Entry("new")], played, count=6)
    assert all("new" in (game.home, game.away) for game in games)
    assert not any("retired" in (game.home, game.away) for game in games)


def test_pending_games_count_so_that_workers_spread_over_the_field():
    entries = [Entry(name) for name in "abcdef"]
    pending = []
    for seed in range(3):
        pending += next_games(entries, [], pending, seed=seed)
    assert sorted(name for game in pending for name in (game.home, game.away)) == list("abcdef")


def test_a_close_game_tells_more_than_a_foregone_one():
    played = [Played("a", "b", 0.5), Played("a", "weak", 1), Played("b", "weak", 1)] * 20
    gains = Outlook(fit(["a", "b", "weak"], played)).gains()
    assert gains[0, 1] > 10 * gains[0, 2]


def test_arranging_a_game_lowers_the_gain_of_repeating_it():
    outlook = Outlook(fit(list("abcd"), []))
    outlook.arrange(0, 1)
    assert outlook.gains()[0, 1] < outlook.gains()[0, 2] < outlook.gains()[2, 3]
