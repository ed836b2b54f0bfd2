import shutil

import numpy as np
import pytest

from leitai.errors import LeitaiError
from leitai.judge import Tier, Verdict, judge, load_problem, prepare
from leitai.judge.settings import Tiers
from tests.judge.making import COPY, make_problem, make_zip


@pytest.fixture
def problem(tmp_path):
    return make_problem(tmp_path / "p")


@pytest.fixture
def entry(tmp_path):
    return lambda script, **files: make_zip(tmp_path / "entry.zip", {"start.sh": script, **files})


def test_a_right_entry_is_excellent(problem, entry):
    result = judge(problem, entry(f"echo hello; {COPY}"))
    assert (result.verdict, result.score, result.public_score, result.tier) == ("OK", 100, 100, "excellent")
    assert (result.metrics, result.log, len(result.parts)) == ({"classification": 1}, "hello\n", 4)


def test_a_missing_prediction_scores_zero_for_its_file(problem, entry):
    result = judge(problem, entry(f"{COPY}rm data/output/0002.npy"))
    assert (result.verdict, result.score, result.tier) == (Verdict.OK, 75, Tier.PASS)


@pytest.mark.parametrize(
    ("script", "limits", "verdict"),
    [
        ("sleep 600", "seconds = 0.3", Verdict.TLE),
        (
            "python3 -c 'import time; x = bytearray(300 << 20); time.sleep(5)'; " + COPY,
            "memory_mb = 64",
            Verdict.MLE,
        ),
        (f"{COPY}exit 137", "", Verdict.RE),
        ("cat /dev/zero > big", "disk_mb = 4", Verdict.RE),
        ("true", "", Verdict.OE),
        ("rm -r data/output", "", Verdict.OE),
        ("for f in data/input/*; do echo junk > data/output/${f##*/}; done", "", Verdict.OE),
    ],
)
def test_each_fault_of_the_entrant_has_its_verdict_and_no_score(tmp_path, entry, script, limits, verdict):
    result = judge(make_problem(tmp_path / "p", f"[limits]\n{limits}"), entry(script))
    assert (result.verdict, result.score, result.tier) == (verdict, None, None)
    assert result.verdict.costs_attempt


def test_answers_cannot_be_read_or_linked_to(problem, entry):
    answers = problem / "test/output"
    for script in (
        f"cp {answers}/* data/input/../../*/output/* data/output",
        f"ln -s {answers}/* data/output",
    ):
        assert judge(problem, entry(f"{script}; true")).verdict is Verdict.OE
    links = f"for n in 0 1 2 3; do ln -s {answers}/000$n.npy data/output; done"
    assert judge(problem, entry(links)).verdict is Verdict.OE
    assert judge(problem, entry(f"rmdir data/output; ln -s {answers} data/output")).verdict is Verdict.OE


def test_nothing_that_a_run_chose_reaches_the_entrants_sentence(problem, entry):
    one, other = (judge(problem, entry(f"echo secret{code}; exit {code}")) for code in (1, 2))
    assert one.reason == other.reason
    assert "secret" not in one.message


def test_an_entrys_own_data_folders_are_replaced(problem, entry):
    answer = (problem / "test/output/0000.npy").read_bytes()
    files = {"data/output/0000.npy": answer, "data/input/mine.npy": "", "data/words.txt": "kept"}
    result = judge(problem, entry("ls data/input | wc -l; cat data/words.txt", **files))
    assert (result.verdict, result.log) == (Verdict.OE, "4\nkept")


def test_a_problem_with_no_input_is_at_fault(problem, entry):
    shutil.rmtree(problem / "test/input")
    result = judge(problem, entry(COPY))
    assert result.verdict is Verdict.DE
    assert not result.verdict.costs_attempt


def test_without_isolation_the_judge_is_at_fault_and_names_the_cure(problem, entry, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = judge(problem, entry(f"/usr/bin/touch {tmp_path}/ran"))
    assert (result.verdict, "install bubblewrap" in result.message) == (Verdict.IE, True)
    assert not (tmp_path / "ran").exists()


def test_ones_own_code_can_run_unsandboxed(problem, entry):
    assert judge(problem, entry(f"python3 -c 'import sklearn' && {COPY}"), unsandboxed=True).score == 100


def test_a_trial_and_an_entrants_download_use_the_samples(problem, entry):
    assert judge(problem, entry(COPY), trial=True).verdict is Verdict.DE
    for side in ("input", "output"):
        (problem / "samples" / side).mkdir(parents=True)
        np.save(problem / "samples" / side / "sample.npy", np.arange(3) + 2)
    archive = entry(f"ls data/input; {COPY}")
    assert judge(problem, archive, trial=True).log == "sample.npy\n"
    shutil.rmtree(problem / "test")
    assert [part.name for part in judge(problem, archive).parts] == ["sample.npy"]


def test_predictions_come_zipped_bare_or_as_a_folder(tmp_path):
    problem = make_problem(tmp_path / "p", protocol="predictions")
    answers = problem / "test/output"
    files = {path.name: path.read_bytes() for path in answers.iterdir()}
    assert judge(problem, make_zip(tmp_path / "e.zip", files)).score == 100
    assert judge(problem, answers).score == 100
    assert judge(problem, answers / "0001.npy").score == 25
    nested = make_zip(tmp_path / "e.zip", {f"out/{name}": data for name, data in files.items()})
    assert "inside the folder out/" in judge(problem, nested).message
    assert "Send .npy, CSV or JSON" in judge(problem, make_zip(tmp_path / "e.xlsx", {"sheet": ""})).message


def test_the_public_score_uses_a_fixed_stratified_part(tmp_path):
    problem = make_problem(tmp_path / "p", "public_fraction = 0.2", protocol="predictions", files=1)
    answers = np.repeat([0, 1, 2, 3], [50, 30, 10, 10])
    np.save(problem / "test/output/0000.npy", answers)
    np.save(tmp_path / "0000.npy", np.ones(100, int))
    assert judge(problem, tmp_path / "0000.npy").public_score == pytest.approx(30)
    np.save(tmp_path / "0000.npy", np.random.default_rng(0).integers(0, 4, 100))
    before = judge(problem, tmp_path / "0000.npy", resamples=50)
    prepare(problem)
    assert judge(problem, tmp_path / "0000.npy", resamples=50) == before
    assert before.public_score != before.score
    assert len(before.replicates) == len(before.public_replicates) == 50


def test_a_prepared_problem_keeps_its_seed_when_answers_are_corrected(problem):
    seed = prepare(problem).seed
    np.save(problem / "test/output/0000.npy", np.arange(5))
    assert load_problem(problem).seed == seed
    assert "numpy==" in (problem / "runtime.txt").read_text()


@pytest.mark.parametrize("line", ["x@file:///x.whl", "./x.whl", "x==1.whl", "--index-url=x"])
def test_pins_can_name_only_versions(problem, line):
    (problem / "runtime.txt").write_text(line)
    with pytest.raises(LeitaiError, match="name==version"):
        prepare(problem)


def test_a_score_on_a_threshold_reaches_that_tier():
    tiers = Tiers.model_validate({"pass": 57})
    assert [tiers.of(score) for score in (0.57 * 100, 56.99, 80, 95)] == [
        "pass",
        "fail",
        "expected",
        "excellent",
    ]


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("[limits]\nsecond = 3", "limits.second: there is no such key"),
        ("[limits]\nseconds = -1", "limits.seconds: Input should be greater than 0"),
        ("[tiers]\npass = 99", "thresholds must rise"),
        ("public_fraction = 20", "public_fraction"),
        ('[runtime]\npackages = ["--index-url=x"]', "runtime.packages.0"),
        ('[runtime]\npackages = ["x @ file:///x"]', "gives an address"),
        ("seconds: 3", "not valid TOML"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, entry, extra, words):
    with pytest.raises(LeitaiError, match=words):
        judge(make_problem(tmp_path / "p", extra), entry(COPY))
