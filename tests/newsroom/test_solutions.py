import importlib
import pickle
import re
import sys
import types
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression

from leitai.judge import check_problem, judge
from leitai.newsroom.example import made_up_corpus
from leitai.newsroom.scorer import metrics
from tests.judge.making import make_zip

# In the manner of the original task's entries: their own manifest, pickles, Path objects and the helpers.
NEAREST_MEAN = """
import json, pickle
from pathlib import Path
import numpy as np, pandas as pd
from common import save_model, softmax, vectorize_texts

def adapt(phase2_train_csv: str, pretrained_model_dir: str, output_dir: str, seed: int) -> str:
    assert seed == 20260712
    with open(Path(pretrained_model_dir) / "state.pkl", "rb") as file:
        state = pickle.load(file)
    train = pd.read_csv(phase2_train_csv)
    X = vectorize_texts(train["text"].astype(str).tolist())
    state["means"] = np.stack([X[train["answer"] == label].mean(axis=0) for label in (2, 3)])
    save_model(Path(output_dir), state, metadata={"rows": np.int64(len(X))})
    manifest = Path(output_dir) / "model_manifest.json"
    manifest.write_text(json.dumps({"format_version": 1, "model_files": ["state.pkl", "meta.json"]}))
    return manifest

def predict(test_csv: str, model_dir: str) -> pd.DataFrame:
    state = pickle.loads((Path(model_dir) / "state.pkl").read_bytes())
    test = pd.read_csv(test_csv)
    X = vectorize_texts(test["text"])
    old = softmax(X @ state["W"] + state["b"])
    answer = np.where(old.max(axis=1) > 0.9, old.argmax(axis=1), 2 + (X @ state["means"].T).argmax(axis=1))
    ids, subtasks = test["datapointID"].astype(str), test["subtaskID"].astype(int)
    return pd.DataFrame({"datapointID": ids, "subtaskID": subtasks, "answer": answer})
"""


def test_fine_tuning_forgets_ewc_forgets_less_and_the_reference_meets_the_ceiling(example):
    report = check_problem(example)
    results = {solution.name: solution.result for solution in report.solutions}
    ceiling = float(re.findall(r"0\.\d{3}", (example / "report.md").read_text())[2])
    assert (report.errors, report.remarks) == ((), ())
    assert results["fine-tuning"].metrics["f_old"] < 0.1 < 0.4 < results["fine-tuning"].metrics["f_new"]
    assert 0.3 < results["ewc"].metrics["metric"] < results["reference"].metrics["metric"] - 0.05
    assert 0.97 * ceiling <= results["reference"].metrics["metric"] < 0.9
    assert (results["fine-tuning"].score, results["reference"].score) == (0, 100)


def test_an_entry_for_the_original_task_runs_unchanged(example, tmp_path):
    common = (example / "public/starter_submission/common.py").read_text()
    result = judge(
        example, make_zip(tmp_path / "entry.zip", {"solution.py": NEAREST_MEAN, "common.py": common})
    )
    assert result.metrics["metric"] > 0.3, result.log


@pytest.fixture
def foreign(tmp_path, monkeypatch):
    """The reference, adapted on an organiser's own package: another hash, size, trainer and Fisher."""
    hashing = HashingVectorizer(n_features=3000, alternate_sign=False, ngram_range=(1, 1))
    common = types.ModuleType("common")
    common.vectorize_texts = lambda texts: hashing.transform(texts).toarray()
    monkeypatch.setitem(sys.modules, "common", common)
    reference = importlib.reload(importlib.import_module("leitai.newsroom.kit.reference"))

    (tmp_path / "corpus.csv").write_bytes(made_up_corpus(5))
    corpus = pd.read_csv(tmp_path / "corpus.csv").drop_duplicates("text")
    corpus = corpus.assign(datapointID=corpus.index, subtaskID=1, answer=corpus.label.factorize()[0])
    test = corpus.groupby("answer").sample(300, random_state=0)
    train = corpus.drop(test.index)
    old = train[train.answer < 2]
    features = common.vectorize_texts(old.text)
    model = LogisticRegression(C=5).fit(features, old.answer)
    sides, errors = np.array([-0.5, 0.5, 0, 0]), model.predict_proba(features)[:, 1] - old.answer.to_numpy()
    state = {
        "W": np.outer(model.coef_, sides),
        "b": model.intercept_ * sides,
        "fisher_W": np.outer(errors**2 @ features**2, [1, 1, 0, 0]),
    }
    (tmp_path / "state.pkl").write_bytes(pickle.dumps(state))
    train[train.answer >= 2].to_csv(tmp_path / "train.csv")
    model_dir = Path(reference.adapt(str(tmp_path / "train.csv"), str(tmp_path), str(tmp_path), 0)).parent

    def predict(articles):
        articles.drop(columns=["label", "answer"]).to_csv(tmp_path / "test.csv")
        return reference.predict(str(tmp_path / "test.csv"), str(model_dir)).answer.to_numpy()

    joint = LogisticRegression(C=5).fit(hashing.transform(train.text), train.answer)
    return predict, test, joint.predict(hashing.transform(test.text))


def test_the_reference_works_on_another_organisers_features_and_checkpoint(foreign):
    predict, test, joint = foreign
    answers = test.answer.to_numpy()
    assert metrics(answers, predict(test))["metric"] >= 0.97 * metrics(answers, joint)["metric"]


def test_the_references_answer_does_not_depend_on_the_rest_of_the_batch(foreign):
    predict, test, _ = foreign
    whole = pd.Series(predict(test), test.index)
    for batch in (test[test.answer == 0], test.sample(330, random_state=1), test.tail(1)):
        assert predict(batch).tolist() == whole[batch.index].tolist()
