import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from leitai.judge import JudgementError, Verdict, load_problem
from leitai.newsroom.scorer import NewsroomScorer, metrics

LABEL = st.integers(0, 3)


@settings(max_examples=50)
@given(st.lists(st.tuples(LABEL, LABEL, st.integers(1, 3)), min_size=1, max_size=40))
def test_both_f1s_count_all_rows_as_scikit_learn_does(rows):
    answers, predictions, weights = np.array(rows).T
    old, new = (
        f1_score(answers, predictions, labels=group, average="macro", sample_weight=weights, zero_division=0)
        for group in ([0, 1], [2, 3])
    )
    expected = {"f_old": old, "f_new": new, "metric": 2 * old * new / (old + new) if old * new else 0}
    assert metrics(answers, predictions, weights.astype(float)) == pytest.approx(expected)


@pytest.mark.parametrize(("metric", "points"), [(0, 0), (0.5, 0), (0.54, 25), (0.66, 100), (0.9, 100)])
def test_points_rise_from_the_floor_to_the_target(metric, points):
    assert NewsroomScorer().score({"metric": metric}) == pytest.approx(points)


def test_the_ends_can_be_moved():
    assert NewsroomScorer(floor=0.7, target=0.9).score({"metric": 0.85}) == pytest.approx(75)


@pytest.mark.parametrize("rows", ["", "test_00000,1\n", "test_00000,7\n"])
def test_an_incomplete_table_is_the_entrants_fault(example, tmp_path, rows):
    (tmp_path / "predictions.csv").write_text(f"datapointID,answer\n{rows}")
    problem = load_problem(example)
    with pytest.raises(JudgementError) as fault:
        problem.scorer.measure(problem.test, tmp_path)
    assert fault.value.reason.verdict is Verdict.OE
