import csv
import json
import pickle
import re
import shutil

import numpy as np
import pandas as pd
import pytest

from leitai.errors import LeitaiError
from leitai.judge import Verdict, judge, load_problem, upload_limits
from leitai.judge.submission import UploadLimits
from leitai.newsroom.builder import build_task
from leitai.newsroom.checkpoint import train_checkpoint
from leitai.newsroom.example import made_up_corpus
from leitai.newsroom.kit.common import softmax, tokenize
from leitai.ranking.intervals import split_weights

OLD, NEW = ["travel", "sport"], ["business", "science"]


def hidden_set(problem):
    return pd.read_csv(problem / "test/input/test.csv").merge(
        pd.read_csv(problem / "test/output/answers.csv")
    )


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_public_package_has_the_tasks_files(example):
    assert {path.as_posix() for path in contents(example / "public")} == {
        *(f"pretrained_model/{name}" for name in ("state.pkl", "meta.json", "MODEL_CARD.md")),
        *(f"data_public/{name}.csv" for name in ("phase2_train", "phase2_val", "sample_test")),
        *(f"data_public/{name}" for name in ("sample_prediction_format.csv", "labels.json")),
        *(f"starter_submission/{name}" for name in ("solution.py", "common.py", "README.md")),
    }
    state = pickle.loads((example / "public/pretrained_model/state.pkl").read_bytes())
    assert {name: tensor.shape for name, tensor in state.items()} == {
        **dict.fromkeys(["W", "theta_W", "fisher_W"], (4096, 4)),
        **dict.fromkeys(["b", "theta_b", "fisher_b"], (4,)),
    }
    assert upload_limits(load_problem(example).settings) == UploadLimits(50, 100, 500)


def test_the_example_says_that_its_headlines_are_made_up(example):
    assert load_problem(example).settings.demonstration
    assert "not real news" in (example / "statement.md").read_text()
    assert "nu sunt știri reale" in (example / "statement.ro.md").read_text()


def test_the_hidden_set_is_balanced_and_so_is_its_public_fifth(example):
    answers, problem = hidden_set(example).answer.to_numpy(), load_problem(example)
    strata = problem.scorer.measure(problem.test, problem.test.answers).strata
    public = split_weights(len(answers), strata, problem.settings.public_fraction, problem.seed)
    assert np.bincount(answers).tolist() == [300] * 4
    assert np.bincount(answers, public).tolist() == [60] * 4


def test_neither_place_nor_id_tells_the_class(example):
    hidden = hidden_set(example)
    assert hidden.datapointID.tolist() == [f"test_{number:05}" for number in range(1200)]
    answers = hidden.answer.to_numpy()
    for lag in (1, 2, 4, 300):
        assert np.mean(answers[lag:] == answers[:-lag]) == pytest.approx(0.25, abs=0.06)


def test_entrants_get_no_hidden_text_and_no_article_of_an_old_class(example):
    tables = [pd.read_csv(path) for part in ("public", "samples") for path in example.glob(f"{part}/*/*.csv")]
    given = {text for table in tables for text in table.get("text", ())}
    corpus = list(csv.reader(made_up_corpus(1).decode().splitlines()))
    assert len(given) > 1000
    assert given <= {text for text, label in corpus if label in NEW} - {
        t for t, label in corpus if label in OLD
    }
    assert not {tuple(tokenize(text)) for text in given} & {
        tuple(tokenize(t)) for t in hidden_set(example).text
    }


def test_the_fisher_diagonal_is_the_expected_squared_gradient():
    random = np.random.default_rng(0)
    features, labels = random.random((6, 3), np.float32), np.array([0, 1] * 3)
    state = train_checkpoint(features, labels, random)
    expected = np.zeros((3, 4))
    for row, probabilities in zip(features, softmax(features @ state["W"] + state["b"]), strict=True):
        for outcome, probability in zip(np.eye(4), probabilities, strict=True):
            expected += probability * np.outer(row, probabilities - outcome) ** 2 / len(labels)
    assert state["fisher_W"] == pytest.approx(expected, abs=1e-6)


def test_a_seed_fixes_the_task_and_without_one_it_is_secret(tmp_path):
    corpus = made_up_corpus(0, 380)
    build_task(corpus, tmp_path / "secret", OLD, NEW)
    seed = load_problem(tmp_path / "secret").seed
    build_task(corpus, tmp_path / "again", OLD, NEW, seed=seed)
    files = contents(tmp_path / "secret")
    assert files == contents(tmp_path / "again")
    assert [path.as_posix() for path, content in files.items() if b"%d" % seed in content] == ["test/seed"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"old": ["travel"]}, "two labels"),
        ({"new": ["Travel", "science"]}, "given twice"),
        ({"floor": 0.7}, "the floor lower"),
        ({}, "'travel' has 10"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, options, complaint):
    with pytest.raises(LeitaiError, match=complaint):
        build_task(made_up_corpus(0, 10), tmp_path / "out", **{"old": OLD, "new": NEW, **options})
    assert not list(tmp_path.iterdir())


def test_a_chinese_spreadsheet_becomes_a_task_that_the_reference_solves(leitai, tmp_path):
    names = {"travel": "旅游", "sport": "<体育>|", "business": "财经", "science": "科技"}
    characters = {}
    lines = ["新闻标题汇总", "", "Label;Text"]
    for text, label in list(csv.reader(made_up_corpus(2, 700).decode().splitlines()))[1:]:
        words = [characters.setdefault(word, chr(0x4E00 + len(characters))) for word in tokenize(text)]
        lines += [f"{names[label]};{''.join(words)}", f"{names[label]};{''.join(words)}。"]
    (tmp_path / "新闻.csv").write_bytes("\r\n".join(lines).encode("gbk"))
    out, options = tmp_path / "out", ["--seed", 3, "--floor", 0.6, "--target", 0.95, "--json"]

    built = leitai(
        "newsroom",
        "build",
        tmp_path / "新闻.csv",
        out,
        "--old",
        "旅游，<体育>|",
        "--new",
        "财经, 科技",
        *options,
    )
    judged = json.loads(leitai("judge", out, out / "solutions/reference", "--json").stdout)

    assert judged["metrics"].keys() == {"f_old", "f_new", "metric"}
    assert judged["metrics"]["metric"] >= 0.97 * json.loads(built.stdout)["joint_metric"] > 0.6
    assert judged["score"] == pytest.approx(100 * (judged["metrics"]["metric"] - 0.6) / 0.35)
    assert judged["public_score"] != judged["score"]
    assert re.search(r"^\| 1 \| \\<体育\\>\\\| \|", (out / "statement.ro.md").read_text(), re.MULTILINE)
    assert "not real news" not in (out / "statement.md").read_text()


def test_an_entrants_download_judges_the_starter_on_the_samples(example, tmp_path):
    shutil.copytree(example, tmp_path / "download", ignore=shutil.ignore_patterns("test", "solutions"))
    result = judge(tmp_path / "download", tmp_path / "download/public/starter_submission")
    assert (result.verdict, result.score) == (Verdict.OK, 0)
    assert result.metrics["f_new"] > 0.7
