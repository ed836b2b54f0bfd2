import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

from leitai.judge import judge
from leitai.judge.catalogue import outputs, runs

ANSWERS = "id,label\n007,cat\n7,dog\nx,cat\ny,dog\n"
NUMBERS = "id,y\na,1\nb,0\nc,1\nd,0\n"


@pytest.fixture
def judged(tmp_path):
    def run(prediction, answers=ANSWERS, metric="accuracy", options="", name="mine.csv", settings=""):
        (tmp_path / "problem.toml").write_text(
            f'title = "T"\nprotocol = "predictions"\n{settings}\n[metric]\nname = "{metric}"\n{options}'
        )
        (tmp_path / "test/output").mkdir(parents=True, exist_ok=True)
        (tmp_path / "test/output/answers.csv").write_text(answers, encoding="utf-8")
        (tmp_path / name).write_bytes(prediction if isinstance(prediction, bytes) else prediction.encode())
        return judge(tmp_path, tmp_path / name)

    return run


@pytest.mark.parametrize("metric", ["accuracy", "macro-f1", "auc", "rmse"])
def test_shuffled_rows_score_as_scikit_learn_does_on_the_aligned_ones(judged, metric):
    random = np.random.default_rng(0)
    true = random.integers(2 if metric == "auc" else 4, size=20_000)
    noisy = true + random.normal(size=len(true))
    guess = noisy.round() if metric in ("accuracy", "macro-f1") else noisy
    answers, prediction = (pd.DataFrame({"label": column}).rename_axis("id") for column in (true, guess))
    expected = {
        "accuracy": lambda: 100 * reference.accuracy_score(true, guess),
        "macro-f1": lambda: 100 * reference.f1_score(true, guess, average="macro"),
        "auc": lambda: 100 * reference.roc_auc_score(true, guess),
        "rmse": lambda: reference.root_mean_squared_error(true, guess),
    }[metric]()
    result = judged(prediction.sample(frac=1, random_state=0).to_csv(), answers.to_csv(), metric)
    assert result.score == pytest.approx(expected)
    assert (result.tier is None) == (metric == "rmse")


@pytest.mark.parametrize(
    "prediction",
    [
        "id,label\ny,cat\nx,cat\n7,dog\n007,cat",
        "LABEL;Id\r\ncat;007\r\ndog;7\r\n;\r\ncat;x\r\ncat;y\r\n",
        "007,cat\n7,dog\nx,cat\ny,cat\n",
        "name,guess\n007,cat\n7,dog\nx,cat\ny,cat\n",
        ",id,prediction\n0,007,cat\n1,7,dog\n2,x,cat\n3,y,cat\n",
        ",0\n007,cat\n7,dog\nx,cat\ny,cat\n",
        'My run, take 2\n\nid,text,label\n007,a,cat\n7,"b,\nc",dog\nx,,cat\ny,,cat\n',
    ],
)
def test_a_table_laid_out_in_another_way_gets_the_same_score(judged, prediction):
    assert judged(prediction).score == 75


@pytest.mark.parametrize(
    "table",
    [
        {"007": "cat", "7": "dog", "x": "cat", "y": "cat"},
        [{"id": name, "label": "dog" if name == 7 else "cat"} for name in ("007", 7, "x", "y")],
    ],
)
def test_a_table_may_be_json(judged, table):
    assert judged(json.dumps(table), name="mine.json").score == 75


def test_a_label_that_is_also_a_column_name_is_not_taken_for_the_header(judged):
    answers = "sentence,language\ns1,en\ns2,id\ns3,ro\ns4,en\n"
    assert judged(answers.replace("s1,en", "s1,ro"), answers).score == 75


def test_a_label_is_the_same_however_its_number_is_spelt(judged):
    assert judged("id;y\na;1.0\nb;FALSE\nc;1.000000e+00\nd;-0,0\n", NUMBERS).score == 100
    assert judged("id,y\na,01\nb,1.5\n", "id,y\na,1\nb,1\n").score == 0


def test_letter_case_and_unicode_form_matter_only_where_the_answers_tell_them_apart(judged):
    assert judged("id,y\na,Cat\nb,ｄｏｇ\nc,cafe\u0301\n", "id,y\na,cat\nb,dog\nc,café\n").score == 100
    assert judged("id,y\na,Q\nb,Q\n", "id,y\na,q\nb,Q\n").score == 50


def test_a_missing_id_is_oe_and_only_the_owner_learns_which(judged):
    result = judged("id,label\n7,dog\nx,cat\ny,dog\n")
    assert result.reason == outputs.MISSING_IDS
    assert "1 of 4 are missing, such as '007'" in result.detail


@pytest.mark.parametrize("filler", [0, 30_000])
def test_a_repeated_id_is_oe_and_names_its_line(judged, filler):
    result = judged(ANSWERS + "".join(f"extra{number},cat\n" for number in range(filler)) + "7,dog\n")
    assert result.reason == outputs.REPEATED_ID.naming(line=6 + filler)


def test_extra_ids_are_ignored_with_a_note(judged):
    result = judged(ANSWERS + "z,\nz,bird\n")
    assert result.score == 100
    assert "2 row(s)" in result.parts[0].note


@pytest.mark.parametrize("metric", ["accuracy", "auc", "rmse"])
@pytest.mark.parametrize("cell", ["", "nan", "NaN"])
def test_a_cell_without_a_value_is_oe_and_names_its_line(judged, metric, cell):
    result = judged(NUMBERS.replace("c,1", f"c,{cell}"), NUMBERS, metric)
    assert result.verdict == "OE"
    assert "line 4" in result.reason.en


HOSTILE = {
    "blank.csv": b"\n,\n",
    "header.csv": b"id,y\n",
    "binary.csv": np.random.default_rng(0).bytes(100_000),
    "nul.csv": bytes(100_000),
    "one-line.csv": b"id,y\na," + b"1" * 5_000_000,
    "commas.csv": b"," * 5_000_000,
    "open-quote.csv": b'id,y\na,"' + b"1\n" * 3_000_000,
    "huge.csv": NUMBERS.replace("1", "1e200").encode(),
    "braces.csv": b"id,y\na,{0.__class__}\n",
    "columns.csv": b"id,p,q\na,1,1\n",
    "deep.json": b"[" * 500_000,
    "deep-value.json": b'{"a":' + b"[" * 900 + b"]" * 900 + b"}",
    "surrogate.json": b'{"a": "\\ud800"}',
    "repeats.json": b'{"a": 1, "a": 0, "b": 0, "c": 1, "d": 0}',
    "number.json": b"1",
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_table_is_oe_with_a_short_reason(judged, name):
    result = judged(HOSTILE[name], NUMBERS, "rmse", name=name)
    assert result.verdict == "OE"
    assert len(result.message) < 400


@pytest.mark.parametrize(
    ("answers", "metric", "complaint"),
    [
        ("id,y\na,1\na,0\n", "accuracy", "'a' twice"),
        ("id,y\na,1\n,0\n", "accuracy", "line 3"),
        ("id,y\na,\n", "accuracy", "line 2"),
        ("id,y\na,inf\n", "rmse", "line 2"),
        ("id,y\n", "accuracy", "no row"),
        ("1,0.5\n2,0.7\n", "rmse", "header"),
        ("a,0.5\nb,0.7\n", "rmse", "header"),
        ("a,cat\nb,cat\n", "accuracy", "header"),
        ("id,p,q\na,1,1\n", "accuracy", "answer_column"),
        ("id,y\na,1\nb,1\n", "auc", "two classes"),
        ("id,y\na,fraud\nb,fair\n", "auc", "positive"),
    ],
)
def test_bad_answers_are_de_and_name_the_cause(judged, answers, metric, complaint):
    result = judged(NUMBERS, answers, metric)
    assert result.verdict == "DE"
    assert complaint in result.detail


def test_options_name_the_columns_and_the_positive_class(judged):
    answers = "region,case,outcome\nN,a,fraud\nN,b,fair\nS,c,fair\n"
    options = 'id_column = "case"\nanswer_column = "outcome"\npositive = "fraud"'
    assert judged("case,outcome\nc,0.1\nb,0.7\na,0.5\n", answers, "auc", options).score == 50


def test_the_public_part_is_stratified_and_ignores_the_order_of_predictions(judged):
    answers = "id,y\n" + "".join(f"{row},{int(row < 100)}\n" for row in range(1000))
    zeros = "id,y\n" + "".join(f"{row},0\n" for row in reversed(range(1000)))
    assert judged(zeros, answers, settings="public_fraction = 0.1").public_score == 90


def test_a_program_on_hidden_data_cannot_choose_its_reason(judged, tmp_path):
    judged(ANSWERS)
    settings = tmp_path / "problem.toml"
    settings.write_text(settings.read_text().replace("predictions", "script"))
    for folder, name, text in (
        ("test/input", "secret.txt", "canary"),
        ("entry", "start.sh", 'printf "id,label\\nx,cat\\nx,cat\\n" > data/output/out.csv'),
    ):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(text)
    result = judge(tmp_path, tmp_path / "entry")
    assert result.reason == runs.NO_OUTPUT
    assert "Line 3" in result.detail


def test_scoring_imports_no_heavy_library():
    code = "import sys, leitai.judge.scorers.rows, leitai.judge.scorers.arrays; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"sklearn", "pandas", "scipy"} & set(modules.split())
