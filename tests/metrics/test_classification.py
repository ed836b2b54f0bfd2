import numpy as np
import pytest
from sklearn.metrics import accuracy_score

from leitai.metrics import classification


@pytest.mark.parametrize("encode", [np.asarray, lambda labels: np.eye(5)[labels]])
def test_weighted_rows_score_as_in_scikit_learn(encode):
    answer, prediction, weights = np.random.default_rng(0).integers(0, 5, (3, 70_000))
    tally = classification.statistics(encode(answer), encode(prediction))
    expected = accuracy_score(answer, prediction, sample_weight=weights)
    assert classification.reduce(tally, weights.astype(float)) == pytest.approx(expected)
    assert np.array_equal(tally.classes, answer)


@pytest.mark.parametrize("run", [2, 7, 100_000])
def test_runs_of_rows_keep_the_total(run):
    answer, prediction = np.random.default_rng(run).integers(0, 2, (2, 150_001))
    tally = classification.statistics(answer, prediction, run=run)
    assert len(tally.rows) == len(tally.classes) == -(-150_001 // run)
    assert tally.score == np.mean(answer == prediction)


def test_a_one_hot_row_must_match_exactly():
    prediction = np.array([[1, 0, 0], [0.1, 0.9, 0], [0, 1, 1]])
    assert classification.statistics(np.eye(3), prediction).correct.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ([0, 1, 0], True),
        ([1.0], True),
        ([0, 1, 2], False),
        ([1, 1], False),
        ([0, 0], False),
        ([[0, 1]], False),
    ],
)
def test_a_one_hot_vector_is_a_single_1_among_zeros(answer, expected):
    assert classification.is_one_hot_vector(np.array(answer)) == expected
