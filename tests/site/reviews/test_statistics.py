from itertools import combinations

import numpy as np
import pytest

from leitai.site.reviews.statistics import agreement, totals


def round_robin(candidates, setups=6):
    return np.array([pair for pair in combinations(range(candidates), 2) for _ in range(setups)])


@pytest.mark.parametrize("seed", range(5))
def test_when_everyone_judges_everything_each_choice_is_a_point(seed):
    random, sides = np.random.default_rng(seed), round_robin(4)
    choices = random.integers(2, size=(len(sides), 5)).astype(float)
    chosen = np.where(choices == 1, sides[:, :1], sides[:, 1:])
    result = totals(choices, sides, np.zeros(sides.shape), 4)
    assert [one.points for one in result] == np.bincount(chosen.ravel()).tolist()
    assert all(0 <= one.interval[0] < one.points < one.interval[1] <= 3 * 6 * 5 for one in result)


def test_nobody_loses_points_because_a_reviewer_had_to_pass_over_their_games():
    sides = round_robin(3, 1)
    choices = np.ones((3, 5))
    choices[:2, 0] = np.nan
    assert [one.points for one in totals(choices, sides, np.zeros((3, 2)), 3)] == [10, 5, 0]


def test_a_forfeit_gives_the_games_points_to_the_opponent_and_two_give_none():
    choices = np.array([[np.nan] * 5, [np.nan] * 5, [1, 1, 1, 0, 0]])
    forfeits = np.array([[1, 0], [1, 1], [0, 0]], float)
    assert [one.points for one in totals(choices, round_robin(3, 1), forfeits, 3)] == [0, 8, 2]


@pytest.mark.parametrize("seed", range(5))
def test_agreement_is_the_share_of_pairs_of_choices_that_match(seed):
    choices = np.random.default_rng(seed).choice([0, 1, 1, np.nan], size=(20, 5))
    pairs = [
        (i, j, row[i] == row[j])
        for row in choices
        for i, j in combinations(range(5), 2)
        if np.isfinite(row[i] + row[j])
    ]
    result = agreement(choices)
    assert result.overall == pytest.approx(np.mean([same for *_, same in pairs]))
    assert result.by_reviewer == pytest.approx(
        [np.mean([same for *two, same in pairs if one in two]) for one in range(5)]
    )


def test_intervals_cover_the_expected_totals():
    random, sides, covered = np.random.default_rng(0), round_robin(5), []
    for _ in range(20):
        looks = random.normal(size=5)
        chances = 1 / (1 + np.exp(looks[sides[:, 1]] - looks[sides[:, 0]]))
        expected = 5 * np.bincount(sides.ravel(), np.column_stack([chances, 1 - chances]).ravel())
        choices = (random.random((len(sides), 5)) < chances[:, None]).astype(float)
        result = totals(choices, sides, np.zeros(sides.shape), 5)
        covered += [
            one.interval[0] <= mean <= one.interval[1] for one, mean in zip(result, expected, strict=True)
        ]
    assert np.mean(covered) >= 0.95
