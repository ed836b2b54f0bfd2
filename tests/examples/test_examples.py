import numpy as np
import pytest
from sklearn.datasets import load_digits

from leitai.errors import LeitaiError
from leitai.examples import build_example, example_names
from leitai.examples.assembly import PROBLEMS
from leitai.judge import check_problem, judge, load_problem
from leitai.judge.plugins import plugins

NAMES = sorted(path.name.replace("_", "-") for path in PROBLEMS.iterdir() if (path / "problem.toml").exists())


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    return {name: build_example(name, folder / name, seed=2027) for name in NAMES}


def contents(folder):
    return {path.name: path.read_bytes() for path in (folder / "test/output").iterdir()}


def test_every_built_in_metric_has_an_example(examples):
    built_in = {
        name for name, point in plugins("leitai.scorers").items() if point.module.endswith(("arrays", "rows"))
    }
    assert {load_problem(folder).settings.metric.name for folder in examples.values()} == built_in
    assert set(NAMES) <= set(example_names())


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_complete_and_its_solutions_get_what_it_expects(examples, name):
    report = check_problem(examples[name])
    assert (report.errors, report.remarks) == ((), ())
    assert [solution.name for solution in report.solutions] == ["good", "starter"]
    settings = load_problem(examples[name]).settings
    assert settings.demonstration
    assert settings.titles["zh"]
    assert "$$" in (examples[name] / "statement.zh.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "kit"), [("digits", "starter.zip"), ("cultivars", "sample_submission.csv")])
def test_the_starter_kit_passes_a_trial_as_it_is(examples, name, kit):
    assert judge(examples[name], examples[name] / "public" / kit, trial=True).score > 20


@pytest.mark.parametrize("name", NAMES)
def test_the_seed_decides_the_data_and_is_secret_by_default(examples, tmp_path, name):
    assert contents(build_example(name, tmp_path / "same", seed=2027)) == contents(examples[name])
    assert contents(build_example(name, tmp_path / "secret")) != contents(examples[name])


def test_the_digits_are_scikit_learns_and_none_of_the_hidden_ones_is_public(examples):
    labels = {
        (row / 16).astype(np.float32).tobytes(): label
        for row, label in zip(*load_digits(return_X_y=True), strict=True)
    }
    public = {image.tobytes() for image in np.load(examples["digits"] / "public/train.npz")["inputs"]}
    for path in (examples["digits"] / "test/input").iterdir():
        image = np.load(path).tobytes()
        assert image not in public
        assert np.load(examples["digits"] / "test/output" / path.name).argmax() == labels[image]


def test_an_example_never_overwrites_a_folder(examples):
    with pytest.raises(LeitaiError, match="not empty"):
        build_example("digits", examples["islands"])
