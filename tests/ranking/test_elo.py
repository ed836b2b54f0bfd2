import pytest

from leitai.ranking.elo import START_RATING, Played, after_game, expected_score, histories


def test_a_lead_of_400_points_means_odds_of_ten_to_one():
    assert expected_score(1900, 1500) == pytest.approx(10 / 11)
    assert expected_score(-1e9, 1e9) == 0


def test_an_upset_moves_ratings_by_k_times_the_surprise():
    assert after_game(1500, 1900, 1, k=22) == pytest.approx((1520, 1880))


def test_a_history_has_a_point_for_the_start_and_for_each_game():
    ratings = histories([Played("a", "b", 1), Played("c", "d", 0.5), Played("c", "a", 0)])
    assert ratings["b"] == [START_RATING, START_RATING - 16]
    assert ratings["d"] == [START_RATING, START_RATING]
    assert len(ratings["a"]) == 3
    assert sum(history[-1] for history in ratings.values()) == pytest.approx(4 * START_RATING)
