import io

import numpy as np
import pytest

from leitai.errors import LeitaiError
from leitai.judge import check_problem, import_maltium, judge, load_problem
from leitai.judge.authoring.scaffold import CSV_METRICS, PREDICTIONS, new_problem
from tests.judge.making import COPY, make_zip


def maltium_zip(path, answer, root="test/"):
    content = io.BytesIO()
    np.save(content, answer)
    names = ["input/0001.npy", "output/0001.npy", "input/0002.npy", "input/._0001.npy"]
    return make_zip(path / "data.zip", {root + name: content.getvalue() for name in names})


@pytest.mark.parametrize("metric", [*PREDICTIONS, *CSV_METRICS])
def test_a_new_problem_passes_its_check(tmp_path, metric):
    new_problem(tmp_path / '题 "1"', metric)
    report = check_problem(tmp_path / '题 "1"')
    assert (report.errors, len(report.solutions)) == ((), 1)


def test_a_new_problem_never_overwrites(tmp_path):
    (tmp_path / "mine.txt").write_text("work")
    with pytest.raises(LeitaiError, match="not empty"):
        new_problem(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("[baseline]\nat_most = 50", "solutions/baseline scored 100.00, above 50."),
        ('[baseline]\nverdict = "TLE"', "got OK and not TLE"),
        ("[other]", "names other"),
        ("[baseline]\nscor = 1", "baseline.scor"),
    ],
)
def test_the_check_holds_solutions_to_their_expected_results(tmp_path, expected, words):
    new_problem(tmp_path / "p", "accuracy")
    (tmp_path / "p/solutions/expected.toml").write_text(expected)
    assert words in check_problem(tmp_path / "p").errors[0]


@pytest.mark.parametrize("root", ["test/", "", "题目/Test/"])
def test_a_maltium_zip_becomes_a_problem(tmp_path, root):
    import_maltium(maltium_zip(tmp_path, np.sin(np.arange(50)), root), tmp_path / "p", "Temporal Data")
    assert judge(tmp_path / "p", make_zip(tmp_path / "e.zip", {"start.sh": COPY})).score == 100
    assert sorted(path.name for path in (tmp_path / "p/test/input").iterdir()) == ["0001.npy", "0002.npy"]


@pytest.mark.parametrize(
    ("answer", "metric"),
    [
        (np.eye(10, dtype=np.float32)[3], "classification"),
        (np.array([4, 0, 2]), "classification"),
        (np.arange(9).reshape(3, 3), "segmentation"),
        (np.array([[[1.0, 2, 3, 4]]]), "detection"),
        (np.array("{}"), "language-model"),
    ],
)
def test_an_evident_metric_is_chosen_and_reported(tmp_path, answer, metric):
    remarks = import_maltium(maltium_zip(tmp_path, answer), tmp_path / "p")
    assert load_problem(tmp_path / "p").settings.metric.name == metric
    assert metric in remarks[0]


@pytest.mark.parametrize(
    ("answer", "metric", "words"),
    [
        (np.arange(9.0), None, "Give --metric"),
        (np.zeros(9), "speech", "silent"),
        (np.ones(9), "bleu", "no metric"),
    ],
)
def test_a_failed_import_says_why_and_leaves_nothing(tmp_path, answer, metric, words):
    with pytest.raises(LeitaiError, match=words):
        import_maltium(maltium_zip(tmp_path, answer), tmp_path / "p", metric)
    assert [path.name for path in tmp_path.iterdir()] == ["data.zip"]
