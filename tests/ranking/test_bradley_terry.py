import choix
import numpy as np
import pytest

from leitai.ranking.bradley_terry import PRIOR_POINTS, fit
from leitai.ranking.elo import POINTS_PER_LOGIT, START_RATING, Played, expected_score


def season(truths, games, random):
    pairs = [random.choice(len(truths), 2, replace=False) for _ in range(games)]
    return [
        Played(str(i), str(j), float(random.random() < expected_score(truths[i], truths[j])))
        for i, j in pairs
    ]


def names(count):
    return [str(number) for number in range(count)]


def winner_first(games):
    return [(int(g.home), int(g.away)) if g.home_score else (int(g.away), int(g.home)) for g in games]


@pytest.mark.parametrize("seed", range(3))
def test_the_fit_agrees_with_choix_under_the_same_prior(seed):
    random = np.random.default_rng(seed)
    games = season(random.normal(0, 300, 20), 300, random)
    alpha = (POINTS_PER_LOGIT / PRIOR_POINTS) ** 2 / 2  # choix adds alpha * |strengths|^2
    expected = choix.opt_pairwise(20, winner_first(games), alpha=alpha, tol=1e-10)
    assert fit(names(20), games).strengths == pytest.approx(expected, abs=1e-5)


def test_a_very_wide_prior_gives_the_maximum_likelihood_of_choix():
    random = np.random.default_rng(0)
    games = season(random.normal(0, 150, 8), 400, random)
    expected = choix.ilsr_pairwise(8, winner_first(games))
    assert fit(names(8), games, prior_points=1e5).strengths == pytest.approx(expected, abs=1e-4)


def test_the_order_of_play_changes_nothing():
    random = np.random.default_rng(1)
    games = season(random.normal(0, 300, 10), 200, random)
    assert fit(names(10), games).standings() == fit(names(10), games[::-1]).standings()


def test_intervals_cover_the_truth_about_95_times_in_100():
    random = np.random.default_rng(2)
    covered = []
    for _ in range(40):
        truths = random.normal(0, 300, 10)
        for row in fit(names(10), season(truths, 250, random)).standings():
            truth = START_RATING + truths[int(row.entry)] - truths.mean()
            covered.append(row.interval[0] <= truth <= row.interval[1])
    assert 0.91 <= np.mean(covered) <= 0.99


def test_an_unbeaten_entry_and_one_without_games_both_get_finite_ratings():
    best, idle, worst = fit(["worst", "idle", "best"], [Played("best", "worst", 1)] * 5000).standings()
    assert (best.entry, idle.entry, worst.entry) == ("best", "idle", "worst")
    assert (idle.rating, idle.games, best.games) == (START_RATING, 0, 5000)
    assert np.isfinite(best.interval).all()


def test_two_draws_count_as_a_win_each():
    draws = fit(["a", "b"], [Played("a", "b", 0.5), Played("a", "b", 0.5), Played("a", "b", 1)])
    wins = fit(["a", "b"], [Played("a", "b", 1), Played("b", "a", 1), Played("a", "b", 1)])
    assert draws.standings() == wins.standings()


def test_an_empty_ladder_has_no_standings():
    assert fit([], []).standings() == []
