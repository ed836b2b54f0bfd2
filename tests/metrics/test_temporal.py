import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_error

from leitai.metrics import temporal
from leitai.metrics.arrays import AnswerError, PredictionError


def scores(*pairs):
    return temporal.scores([temporal.statistics(np.array(one), np.array(other)) for one, other in pairs])


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("shape", [(2,), (4, 9), (3, 300, 100)])
def test_a_file_scores_by_scikit_learns_rmse_over_the_populations_deviation(shape, offset):
    answer, prediction = np.random.default_rng(0).normal(offset, 3, (2, *shape))
    expected = np.exp(-root_mean_squared_error(answer.ravel(), prediction.ravel()) / answer.std())
    assert scores((answer, prediction)) == [pytest.approx(expected)]


@pytest.mark.parametrize("constant", [[0.1] * 3, [0.1] * 70_001, [0.1], 0.1])
def test_a_constant_or_one_value_answer_uses_the_whole_sets_deviation(constant):
    whole = np.append(constant, [1, 5, 9]).std()
    first, _ = scores((constant, np.add(constant, 0.01)), ([1, 5, 9], [1, 5, 9]))
    assert first == pytest.approx(np.exp(-0.01 / whole))


def test_when_the_whole_set_is_constant_only_an_exact_prediction_scores():
    assert scores(([2, 2], [2, 2]), ([2, 2], [2, 3])) == [1, 0]


def test_integers_do_not_wrap_and_an_enormous_error_scores_0():
    assert scores((np.uint8([0, 200]), np.uint8([200, 0]))) == [pytest.approx(np.exp(-2))]
    assert scores(([0, 1], [1e308, -1e308])) == [0]


def test_nan_is_the_fault_of_whoever_wrote_it():
    with pytest.raises(PredictionError):
        scores(([0, 1], [0, np.nan]))
    with pytest.raises(AnswerError):
        scores(([0, np.nan], [0, 1]))
