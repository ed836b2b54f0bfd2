"""Starts a problem: a tiny one that already passes `leitai problem check`, for its author to replace."""

import json
import shutil
from pathlib import Path
from string import Template

import numpy as np

from leitai.errors import LeitaiError
from leitai.judge.authoring.folders import new_folder
from leitai.judge.problem import SETTINGS_FILE, store_seed
from leitai.judge.settings import canonical_name

TEMPLATE = Path(__file__).with_name("template")

# A perfect prediction for each metric, which shows the form that the files take.
PREDICTIONS = {
    "segmentation": np.array([[0, 1], [1, 2]]),
    "classification": np.array([2, 0, 3]),
    "detection": np.array([[[10.0, 10.0, 30.0, 40.0, 1.0]]]),
    "language-model": np.array('{"function": "get_weather"}'),
    "nlp": np.array([[0.0, 1.0], [1.0, 0.0]]),
    "speech": np.sin(np.arange(64) / 3),
    "temporal": np.array([1.5, 2.0, 3.5]),
    "script": np.array([1.5, 2.0, 3.5]),
}
CSV_METRICS = ("accuracy", "macro-f1", "auc", "rmse")
CSV_INPUTS = "id,feature\n1,0.2\n2,0.9\n3,0.8\n4,0.1\n"
CSV_ANSWERS = "id,label\n1,0\n2,1\n3,1\n4,0\n"


def new_problem(folder: Path, metric: str = "classification") -> None:
    metric = canonical_name(metric)
    if metric not in (*PREDICTIONS, *CSV_METRICS):
        raise LeitaiError(
            f"There is no template for {metric}. Choose from: {', '.join([*PREDICTIONS, *CSV_METRICS])}."
        )
    protocol = "predictions" if metric in CSV_METRICS else "script"
    with new_folder(folder) as draft:
        blanks = {
            "title": json.dumps(folder.resolve().name, ensure_ascii=False),
            "protocol": protocol,
            "metric": metric,
        }
        _write(
            draft / SETTINGS_FILE, Template((TEMPLATE / SETTINGS_FILE).read_text("utf-8")).substitute(blanks)
        )
        shutil.copyfile(TEMPLATE / "statement.md", draft / "statement.md")
        _write(
            draft / "solutions/expected.toml",
            f'[baseline]\nverdict = "OK"\nscore = {0 if metric == "rmse" else 100}\n',
        )
        if protocol == "script":
            _write_arrays(draft, metric)
        else:
            _write_tables(draft)
        store_seed(draft)


def _write_arrays(draft: Path, metric: str) -> None:
    prediction = PREDICTIONS[metric]
    answer = prediction[..., :4] if metric == "detection" else prediction
    for dataset in ("test", "samples"):
        for side, array in (("input", prediction), ("output", answer)):
            (draft / dataset / side).mkdir(parents=True)
            np.save(draft / dataset / side / "0001.npy", array)
    for kit in ("public/starter", "solutions/baseline"):
        for name in ("start.sh", "main.py"):
            _write(draft / kit / name, (TEMPLATE / f"{name}.in").read_text("utf-8"))
    if metric == "script":
        _write(draft / "scorer/score.py", (TEMPLATE / "score.py.in").read_text("utf-8"))


def _write_tables(draft: Path) -> None:
    for name in ("public/test.csv", "samples/input/test.csv"):
        _write(draft / name, CSV_INPUTS)
    for name in (
        "test/output/answers.csv",
        "samples/output/answers.csv",
        "solutions/baseline/submission.csv",
    ):
        _write(draft / name, CSV_ANSWERS)


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
