import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.metrics import language_model
from leitai.metrics.arrays import AnswerError, PredictionError

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


def score(answer, prediction):
    return language_model.statistics(np.array(answer), np.array(prediction))


@pytest.mark.parametrize(
    ("answer", "prediction", "expected"),
    [
        ('{"a": 1, "b": [2]}', ' {"b":[2.0],\n"a":1e0} ', 1),
        ('"北京"', '"\\u5317\\u4eac"', 1),
        ("[1, 2]", "[2, 1]", 0),
        ('{"a": [true]}', '{"a": [1]}', 0),
        ("0", "false", 0),
        ("1", '"1"', 0),
        ("{}", "[]", 0),
        ('{"a": null}', "{}", 0),
        ("9007199254740993", "9007199254740992", 0),
    ],
)
def test_values_are_compared_as_json(answer, prediction, expected):
    assert score(answer, prediction) == score(prediction, answer) == expected


@given(VALUES)
def test_the_way_a_value_is_written_does_not_matter(value):
    assert score(json.dumps(value), json.dumps(value, sort_keys=True, indent=2, ensure_ascii=False)) == 1
    assert score(json.dumps(value), json.dumps([value])) == 0


def test_a_file_of_several_strings_earns_the_share_that_match():
    assert score(["1", "2", "3", "4"], ["1", "not JSON", "3.0", "5"]) == 0.5


@pytest.mark.parametrize("prediction", [['"é"'], '"é"'.encode(), np.array('"é"', ">U9")])
def test_one_string_may_be_stored_in_any_way(prediction):
    assert score('"é"', prediction) == 1


@pytest.mark.parametrize(
    "prediction",
    [
        "{'a': 1}",
        "NaN",
        "[" * 500_000,
        "9" * 100_000,
        " " * 2_000_000 + "1",
        1,
        np.array([2**31], "<u4").view("<U1"),
    ],
    ids=["python", "nan", "deep", "digits", "long", "number", "no such character"],
)
def test_a_prediction_that_is_not_json_is_refused(prediction):
    with pytest.raises(PredictionError):
        score("1", prediction)


def test_values_nested_as_deeply_as_python_parses_are_compared_or_refused():
    outcomes = set()
    for depth in range(850, 1010):
        try:
            outcomes.add(score("[" * depth + "true" + "]" * depth, "[" * depth + " true" + "]" * depth))
        except (AnswerError, PredictionError):
            outcomes.add("refused")
    assert outcomes <= {1, "refused"}
    assert 1 in outcomes


def test_an_answer_that_is_not_json_is_the_problems_fault():
    with pytest.raises(AnswerError, match="string 2"):
        language_model.missed(np.array(["1", "{"]))
