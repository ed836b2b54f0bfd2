import numpy as np
import pytest
from sklearn import metrics as reference

from leitai.metrics import accuracy, auc, macro_f1, rmse


@pytest.mark.parametrize("seed", range(15))
def test_a_weight_counts_as_that_many_copies_of_the_row_do_in_scikit_learn(seed):
    random = np.random.default_rng(seed)
    rows = int(random.integers(30, 200))
    weights = random.poisson(1, rows)
    labels, guesses = random.geometric(0.4, (2, rows))
    numbers = (labels + random.normal(size=rows)).round(seed % 3)  # rounding makes ties
    for metric, answer, prediction, peer, options in [
        (accuracy, labels, guesses, reference.accuracy_score, {}),
        (macro_f1, labels, guesses, reference.f1_score, {"average": "macro"}),
        (auc, labels > 1, numbers, reference.roc_auc_score, {}),
        (rmse, labels.astype(float), numbers, reference.root_mean_squared_error, {}),
    ]:
        expected = peer(np.repeat(answer, weights), np.repeat(prediction, weights), **options)
        actual = metric.reduce(metric.statistics(answer, prediction), weights.astype(float))
        assert actual == pytest.approx(expected), metric.__name__


def test_auc_on_a_part_with_one_class_is_chance():
    ranking = auc.statistics(np.array([True, False, True]), np.array([3.0, 1, 2]))
    assert auc.reduce(ranking, np.array([1.0, 0, 1])) == 0.5
