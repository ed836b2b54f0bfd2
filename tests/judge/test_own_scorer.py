import pytest

from leitai.judge import Verdict, judge
from tests.judge.making import COPY, make_problem, make_zip


@pytest.fixture
def scored_by(tmp_path):
    def run(body, options="", extra=""):
        problem = make_problem(tmp_path / "p", extra, metric=f'{{ name = "script"{options} }}')
        (problem / "scorer").mkdir()
        (problem / "scorer/score.py").write_text(
            f"import numpy as np\nclass InvalidOutput(Exception): pass\n"
            f"def score(answers, predictions):\n    {body}"
        )
        return judge(problem, make_zip(tmp_path / "e.zip", {"start.sh": COPY}), resamples=10)

    return run


def test_totals_keep_their_names_and_get_no_tier_or_interval(scored_by):
    body = "return {'loss': np.load(predictions / '0000.npy').mean(), 'files': len(list(answers.iterdir()))}"
    result = scored_by(body, ', key = "loss", direction = "lower"')
    assert (result.score, result.metrics) == (4, {"loss": 4, "files": 4})
    assert (result.tier, result.replicates) == (None, ())


def test_scores_per_sample_are_split_and_resampled(scored_by):
    result = scored_by("return np.array([1, 1, 1, 0])", ', scale = "fraction"', "public_fraction = 0.25")
    assert (result.score, result.tier, len(result.replicates)) == (75, "pass", 10)
    assert result.public_score in (0, 100)


@pytest.mark.parametrize(
    ("body", "extra", "verdict", "words"),
    [
        ("raise InvalidOutput('no header')", "", Verdict.OE, "no header"),
        ("return 1 / 0", "", Verdict.DE, "ZeroDivisionError"),
        ("return float('nan')", "", Verdict.DE, "nan for score"),
        ("return 'good'", "", Verdict.DE, "must return a number"),
        ("return {'f1': 1}", "", Verdict.DE, "not 'score'"),
        ("return 1", "public_fraction = 0.5", Verdict.DE, "cannot be split"),
    ],
)
def test_faults_fall_on_whoever_made_them(scored_by, body, extra, verdict, words):
    result = scored_by(body, extra=extra)
    assert (result.verdict, words in result.message, words in result.reason.en) == (verdict, True, False)


def test_the_scorer_is_sandboxed_too(scored_by, tmp_path):
    (tmp_path / "canary").write_text("")
    assert scored_by(f"import os; return int(os.path.exists('{tmp_path}/canary'))").score == 0
