import numpy as np
import pytest

from leitai.ranking.intervals import compare, interval, resample_weights, split_weights


def test_a_split_takes_the_exact_share_of_each_class():
    strata = np.random.default_rng(0).permutation(np.repeat([0, 1, 2], [50, 30, 20]))
    weights = split_weights(100, strata, 0.2, seed=1)
    assert set(weights) == {0, 1}
    assert np.bincount(strata, weights).tolist() == [10, 6, 4]


@pytest.mark.parametrize("seed", range(30))
def test_each_class_gets_its_share_rounded_up_or_down(seed):
    random = np.random.default_rng(seed)
    samples, fraction = int(random.integers(1, 400)), random.uniform(0.01, 1)
    strata = random.zipf(1.5, samples) % 50
    weights = split_weights(samples, strata, fraction, seed)
    assert np.all(np.abs(np.bincount(strata, weights) - fraction * np.bincount(strata)) < 1)
    assert max(1, round(fraction * samples)) <= weights.sum() <= fraction * samples * 1.05 + 1.6


def test_a_split_follows_its_seed_and_is_never_empty():
    assert np.array_equal(split_weights(99, None, 0.3, 5), split_weights(99, None, 0.3, 5))
    assert not np.array_equal(split_weights(99, None, 0.3, 5), split_weights(99, None, 0.3, 6))
    assert split_weights(3, None, 0.01, 0).sum() == 1
    assert split_weights(7, np.array(list("aabbbcd")), 1, 0).sum() == 7


def test_a_rare_class_reaches_the_public_part():
    strata = np.repeat([0, 1], [1000, 2])
    assert np.bincount(strata, split_weights(1002, strata, 0.2, 0)).tolist() == [200, 1]


def test_resamples_stay_inside_their_part_and_keep_each_class_size():
    strata = np.repeat([0, 1], [300, 100])
    part = split_weights(400, strata, 0.5, 0)
    resamples = list(resample_weights(part, strata, 20, 0))
    assert len({resample.tobytes() for resample in resamples}) == 20
    for resample in resamples:
        assert not resample[part == 0].any()
        assert np.bincount(strata, resample).tolist() == [150, 50]
    assert np.array_equal(resamples, list(resample_weights(part, strata, 20, 0)))


def replicates(values, strata, count, seed):
    resamples = resample_weights(np.ones(len(values)), strata, count, seed)
    return [values @ weights / weights.sum() for weights in resamples]


@pytest.mark.parametrize("classes", [1, 4, 200])
def test_the_interval_covers_the_truth_about_95_times_in_100(classes):
    random = np.random.default_rng(classes)
    strata = np.arange(200) % classes
    resamples = np.array(list(resample_weights(np.ones(200), strata, 400, 0)))
    scores = random.beta(7, 3, (1500, 200)) @ resamples.T / 200
    covered = [low <= 0.7 <= high for low, high in map(interval, scores)]
    assert 0.925 <= np.mean(covered) <= 0.97


def test_a_large_part_gets_the_textbook_standard_error():
    values = np.random.default_rng(0).normal(size=20_000)
    part = split_weights(20_000, None, 0.5, 0)
    resamples = list(resample_weights(part, None, 400, 0))
    assert not any(resample[part == 0].any() for resample in resamples)
    means = [values @ weights / weights.sum() for weights in resamples]
    assert np.std(means) == pytest.approx(1 / np.sqrt(10_000), rel=0.1)


def test_pairing_finds_a_small_steady_gain_that_the_intervals_hide():
    random = np.random.default_rng(0)
    weaker = random.uniform(size=300)
    stronger = weaker + random.normal(0.01, 0.01, 300)
    first, second = replicates(stronger, None, 300, 1), replicates(weaker, None, 300, 1)
    assert interval(first)[0] < interval(second)[1]
    comparison = compare(first, second)
    assert comparison.significant
    assert comparison.difference == pytest.approx(0.01, abs=0.002)
    assert compare(first, first).p_value == 1


def test_equally_good_submissions_differ_about_5_times_in_100():
    random = np.random.default_rng(1)
    resamples = np.array(list(resample_weights(np.ones(200), None, 400, 0)))
    first, second = random.uniform(size=(2, 1000, 200)) @ resamples.T / 200
    assert 0.03 <= np.mean([compare(a, b).significant for a, b in zip(first, second, strict=True)]) <= 0.075


def test_a_seed_gives_the_split_that_it_gave_in_the_first_release():
    chosen = np.flatnonzero(split_weights(300, np.arange(300) % 3, 0.03, 5))
    assert chosen.tolist() == [8, 29, 31, 48, 88, 112, 129, 179, 204]
