import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import log_loss

from leitai.metrics import nlp
from leitai.metrics.arrays import AnswerError, PredictionError


def entropy(answer, prediction):
    return 1 / nlp.statistics(np.array(answer), np.array(prediction)) - 1


@pytest.mark.parametrize("rows", [1, 9, 30_000])
def test_indices_and_one_hot_rows_score_as_scikit_learns_log_loss(rows):
    random = np.random.default_rng(rows)
    labels, logits = random.integers(5, size=rows), random.normal(0, 2, (rows, 5))
    expected = log_loss(labels, softmax(logits, axis=1), labels=range(5))
    for answer in (labels, labels.astype(float), labels[:, None], np.eye(5)[labels]):
        for prediction in (logits, softmax(logits, axis=1)):
            assert entropy(answer, prediction) == pytest.approx(expected)


def test_a_soft_answer_weighs_each_class():
    assert entropy([[0.25, 0.75]], [[0.5, 0.5]]) == pytest.approx(np.log(2))
    assert entropy([0.25, 0.75], [0.1, 0.9]) == pytest.approx(-0.25 * np.log(0.1) - 0.75 * np.log(0.9))


def test_certainty_in_a_wrong_class_is_clipped():
    assert entropy([1], [[1, 0]]) == entropy([1], [[1e308, -1e308]]) == pytest.approx(-np.log(1e-15))


def test_softmax_starts_where_a_sum_misses_1_by_over_a_thousandth():
    assert entropy([0], [[0.8, 0.2009]]) == pytest.approx(-np.log(0.8))
    assert entropy([0], [[0.8, 0.2011]]) == pytest.approx(-np.log(softmax([0.8, 0.2011])[0]))
    assert entropy([0], [[1.5, -0.5]]) == pytest.approx(-np.log(softmax([1.5, -0.5])[0]))


def test_one_row_of_logits_at_the_very_end_makes_logits_of_the_whole_file():
    prediction = np.tile([0.9, 0.1], (50_000, 1))
    prediction[-1] = [3, 1]
    expected = -np.log(softmax(prediction, axis=1)[:, 0]).mean()
    assert entropy(np.zeros(50_000, int), prediction) == pytest.approx(expected)


@pytest.mark.parametrize("answer", [1, [1], [0, 1, 0]])
def test_a_file_may_hold_one_sample(answer):
    assert entropy(answer, [0.2, 0.7, 0.1]) == pytest.approx(-np.log(0.7))


def test_indices_that_look_one_hot_are_still_indices():
    assert entropy([0, 1], [[0.9, 0.1], [0.1, 0.9]]) == pytest.approx(-np.log(0.9))


@pytest.mark.parametrize(
    "prediction", [[[0.5, 0.5]] * 2, [[1, 0, 0]], [0.5, 0.5], [[np.nan, 0, 1]] * 2, [[-np.inf, 0, 1]] * 2, 1]
)
def test_a_malformed_prediction_is_refused(prediction):
    with pytest.raises(PredictionError):
        entropy([0, 2], prediction)


@pytest.mark.parametrize("answer", [[-1, 2], [0.5, 0.2], [np.nan], []])
def test_an_answer_of_neither_indices_nor_distributions_is_refused(answer):
    with pytest.raises(AnswerError):
        nlp.missed(np.array(answer))
