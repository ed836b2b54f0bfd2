from dataclasses import replace

import choix
import numpy as np
import pytest
from scipy.special import expit, ndtri

from leitai.ranking.bradley_terry import fit
from leitai.ranking.elo import POINTS_PER_LOGIT, Played
from tests.ranking.test_bradley_terry import names, winner_first

FIELD = 20
NAMES = names(FIELD)


def season(seed, games=400):
    """True strengths in logits, and games whose scores are normal and whose wins follow Elo's model."""
    random = np.random.default_rng(seed)
    truths = random.normal(0, 200 / POINTS_PER_LOGIT, FIELD)
    home = random.integers(FIELD, size=games)
    away = (home + random.integers(1, FIELD, size=games)) % FIELD
    scores = 7 * random.normal(ndtri(expit(truths[home] - truths[away])))
    rows = zip(home, away, scores, strict=True)
    return truths - truths.mean(), [Played(str(i), str(j), float(by > 0), abs(by)) for i, j, by in rows]


def with_gaps(games, gap_of):
    return [replace(game, gap=gap_of(game)) for game in games]


def by_wins(games):
    return fit(NAMES, with_gaps(games, lambda game: 0))


def won_by(game, name):
    return name == (game.home if game.home_score else game.away)


def test_gaps_lower_the_error_and_the_narrower_intervals_still_cover_the_truth():
    errors, plain_errors, covered = [], [], []
    for seed in range(30):
        truths, games = season(seed)
        sharp, plain = fit(NAMES, games), by_wins(games)
        assert (sharp.margins <= plain.margins).all()
        errors.append(sharp.strengths - truths)
        plain_errors.append(plain.strengths - truths)
        covered.append(POINTS_PER_LOGIT * np.abs(errors[-1]) <= sharp.margins)
    assert np.var(errors) < 0.85 * np.var(plain_errors)
    assert 0.92 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize("gap", [1, 0.1])
def test_a_game_whose_gaps_are_all_alike_is_fitted_by_its_wins(gap):
    games = season(0)[1]
    assert fit(NAMES, with_gaps(games, lambda game: gap)).standings() == by_wins(games).standings()


def test_gaps_that_say_nothing_of_strength_do_no_harm():
    errors, plain_errors, random = [], [], np.random.default_rng(0)
    for seed in range(30):
        truths, games = season(seed)
        errors.append(fit(NAMES, with_gaps(games, lambda game: random.lognormal())).strengths - truths)
        plain_errors.append(by_wins(games).strengths - truths)
    assert np.var(errors) < 1.02 * np.var(plain_errors)


def test_neither_the_order_of_play_nor_the_unit_of_points_matters():
    games = season(1)[1]
    ratings = fit(NAMES, games)
    assert ratings.standings() == fit(NAMES, games[::-1]).standings() != by_wins(games).standings()
    scaled = with_gaps(games, lambda game: 1000 * game.gap)
    assert fit(NAMES, scaled).strengths == pytest.approx(ratings.strengths)


@pytest.mark.parametrize("count", [3, 30, 400, 5000])
def test_running_up_the_score_never_moves_a_rating_out_of_the_interval_of_the_wins(count):
    for seed in range(5):
        games = season(seed, count)[1]
        routs, plain = with_gaps(games, lambda game: 1e9 if won_by(game, "0") else game.gap), by_wins(games)
        shifts = POINTS_PER_LOGIT * np.abs(fit(NAMES, routs).strengths - plain.strengths)
        assert (shifts < plain.margins).all()


@pytest.mark.parametrize("factor", [2, 1e9])
def test_after_many_games_the_fit_is_that_of_choix_however_an_entry_runs_up_the_score(factor):
    games = season(2, 10_000)[1]
    routs = with_gaps(games, lambda game: game.gap * (factor if won_by(game, "0") else 1))
    expected = choix.ilsr_pairwise(FIELD, winner_first(games))
    assert POINTS_PER_LOGIT * np.abs(fit(NAMES, routs).strengths - expected).max() < 15


def test_two_entries_alone_cannot_show_what_a_gap_is_worth():
    games = [Played("a", "b", 1, gap) for gap in range(5, 25)] + [Played("a", "b", 0, 1)] * 8
    sharp, plain = fit("ab", games), fit("ab", with_gaps(games, lambda game: 0))
    assert [*sharp.strengths, *sharp.margins] == pytest.approx([*plain.strengths, *plain.margins])
